import { toSnake, toWire, ValidationError, type Kind, type KubernetesObject } from '@perkind/core';
import { asText, isObject, sameJson } from '@perkind/core/json';
import { describeTarget, readTarget, sourceLocation } from '@perkind/core/manifest';
import { formatPath, gvkKey, splitApiVersion, type Casing, type FieldPath } from '@perkind/core/spec';
import { toIdentifier } from '../emit/symbols.ts';
import { byName, claim, pascalCase } from '../naming.ts';
import { bundledKinds, installedKinds, resolveInProject, type KindModule } from './kind-packages.ts';
import { layOut, quote, wrap, type Code } from './literals.ts';
import { plainLiteral, typedLiteral } from './typed-literal.ts';

export interface ImportOptions {
  scope: string;
  casing: Casing;
  warn: (text: string) => void;
}

/** `redisMasterService`. With its kind at the end, no name is a reserved word. */
function variableName(object: KubernetesObject): string {
  const { name = '', kind } = readTarget(object);
  const words = `${pascalCase(name) || 'Unnamed'}${pascalCase(kind) || 'Object'}`.replace(/^(?=\d)/, '_');
  return words.charAt(0).toLowerCase() + words.slice(1);
}

/** Why `define` would refuse an object, or give back another. */
function whyNotDefinable(kind: Kind, object: KubernetesObject): string | undefined {
  if (!readTarget(object).name) return 'define needs a metadata.name';
  if (!isObject(object.metadata?.annotations ?? {})) return 'its annotations are no map';
  try {
    if (kind.casing === 'wire' || sameJson(toWire(kind, toSnake(kind, object)), object)) return undefined;
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
  }
  return 'it has a field in snake_case, which define would rename; see perkind convert --to wire';
}

/** A package's bare name follows its preferred version, which is safe only while it has no other. */
const specifierFor = ({ name, kind }: KindModule) =>
  [name, kind.versions.length > 1 && kind.version, kind.casing === 'snake' && 'snake'].filter(Boolean).join('/');

/** Hands out the name under which a module has each kind. */
class KindImports {
  readonly #imports = new Map<string, { exported: string; local: string }>();
  readonly #taken = new Set<string>();

  nameFor(found: KindModule): string {
    const [specifier, exported] = [specifierFor(found), toIdentifier(found.kind.kind)];
    const known = this.#imports.get(specifier) ?? { exported, local: claim(exported, this.#taken) };
    this.#imports.set(specifier, known);
    return known.local;
  }

  lines(): string[] {
    const kinds = [...this.#imports].sort(byName).map(([specifier, { exported, local }]) => {
      return `import { ${exported === local ? local : `${exported} as ${local}`} } from ${quote(specifier)};`;
    });
    return kinds.length ? ["import { define } from '@perkind/core';", ...kinds] : [];
  }
}

/** The source of a module whose default export is these objects. Kinds are looked up from the current folder. */
export async function importManifests(objects: KubernetesObject[], options: ImportOptions): Promise<string> {
  const { scope, casing, warn } = options;
  const isProject = resolveInProject('@perkind/core') !== undefined;
  if (!isProject) warn('This folder has no kind packages yet; "perkind init" installs those that the module imports');
  const findModule = isProject ? installedKinds(scope) : await bundledKinds(scope, warn);
  const modules = new Map<string, KindModule | undefined>();
  const imports = new KindImports();

  async function expressionFor(object: KubernetesObject): Promise<Code> {
    const target = readTarget(object);
    const warnAt = (path: FieldPath, text: string) =>
      warn(`${sourceLocation(object, path)}: ${describeTarget(target)}: ${text}`);
    const wanted = { ...splitApiVersion(asText(object.apiVersion) ?? ''), kind: target.kind };
    if (!modules.has(gvkKey(wanted))) modules.set(gvkKey(wanted), await findModule(wanted));
    const found = modules.get(gvkKey(wanted));
    if (!found) {
      const remedy = object.apiVersion
        ? `${scope} has no package for it at ${target.apiVersion}; "perkind init" adds kinds with --include or --crd`
        : 'it has no apiVersion';
      warn(`${target.kind} stays a plain object: ${remedy}`);
      return plainLiteral(object);
    }
    const kind = { ...found.kind, casing };
    const obstacle = whyNotDefinable(kind, object);
    if (obstacle) {
      warnAt([], `stays a plain object: ${obstacle}`);
      return plainLiteral(object);
    }
    const { apiVersion, kind: kindName, ...content } = object;
    const literal = typedLiteral(kind, content, (path, cause) =>
      warnAt(path, `${formatPath(path) || 'it'} ${cause}, and is kept with a cast`),
    );
    return wrap(`define(${imports.nameFor({ ...found, kind })}, `, literal, ')');
  }

  const variables = new Set<string>();
  const statements = [];
  for (const object of objects)
    statements.push(wrap(`const ${claim(variableName(object), variables)} = `, await expressionFor(object), ';'));
  statements.push({ open: 'export default [', items: [...variables], close: '];' });
  return `${[imports.lines().join('\n'), ...statements.map((code) => layOut(code))].filter(Boolean).join('\n\n')}\n`;
}
