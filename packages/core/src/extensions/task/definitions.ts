import { ConfigError, ManifestError } from '../../util/errors.ts';
import { asList, asText, isObject, type JsonObject } from '../../util/json.ts';
import { Budget, COST } from '../../manifest/budget.ts';
import { parseDocuments, type Document } from '../../manifest/documents.ts';
import { extractObjects } from '../../manifest/objects.ts';
import { readSource } from '../../manifest/read.ts';
import { expandHome } from './connection.ts';
import type { Options } from './parameters.ts';

const INLINE = 'resource_definition';

/** The objects in some documents. Unlike a manifest, a definition may be a bare list, and need not name its kind. */
function definitionsIn(documents: Document[], file: string, budget: Budget): JsonObject[] {
  budget.spend(documents.reduce((count, { value }) => count + asList(value).length, 0) * COST.object);
  const each = documents.flatMap((document) => [document.value].flat().map((value) => ({ ...document, value })));
  const stray = each.find(({ value }) => !isObject(value) && value !== null);
  if (stray) throw new ManifestError(file, stray.lineAt([]), 'expected an object, found text');
  return extractObjects(each, file, { lenient: true, budget });
}

async function readDefinitions(options: Options): Promise<JsonObject[]> {
  options.exclusive(INLINE, 'src');
  const budget = new Budget();
  const src = options.text('src');
  if (src !== undefined) {
    const files: JsonObject[][] = [];
    for await (const { file, documents } of readSource(expandHome(src), false, budget))
      files.push(definitionsIn(documents, file, budget));
    const found = files.flat();
    if (!found.length) throw new ManifestError(src, undefined, 'holds no objects');
    return found;
  }
  if (!options.has(INLINE)) return [{}];
  const documents = [options.raw(INLINE)]
    .flat()
    .flatMap((value) =>
      typeof value === 'string' ? parseDocuments(value, INLINE, budget) : [{ value, lineAt: () => undefined }],
    );
  return definitionsIn(documents, INLINE, budget);
}

/** What a task is about. `kind` and `api_version` fill in for a definition that lacks them. */
export async function readTaskDefinitions(
  options: Options,
  isTyped: boolean,
  warn: (text: string) => void,
): Promise<JsonObject[]> {
  const [kind, apiVersion] = [options.text('kind'), options.text('api_version')];
  return (await readDefinitions(options)).map((definition) => {
    const own = { kind: asText(definition.kind), apiVersion: asText(definition.apiVersion ?? definition.api_version) };
    if (kind && own.kind && kind.toLowerCase() !== own.kind.toLowerCase())
      warn(`The parameter kind says ${kind} and the definition ${own.kind}; the definition is followed`);
    if (apiVersion && own.apiVersion && apiVersion.split('/').at(-1) !== own.apiVersion.split('/').at(-1))
      warn(
        `The parameter api_version says ${apiVersion} and the definition ${own.apiVersion}; the definition is followed`,
      );
    if (!isTyped && !kind && !own.kind)
      throw new ConfigError('Say which kind, with the parameter kind or in the definition');
    const missing = { ...(kind && !own.kind && { kind }), ...(apiVersion && !own.apiVersion && { apiVersion }) };
    return Object.keys(missing).length ? { ...definition, ...missing } : definition;
  });
}
