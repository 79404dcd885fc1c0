import type { Kind } from '@perkind/core';
import { formatGroupKind } from '@perkind/core/spec';
import { findFlatParameters } from '@perkind/core/task';
import type { KindPackage } from '../plan.ts';
import { emitDeclarations } from './declarations.ts';
import { descriptorLiteral } from './descriptor.ts';
import type { Context } from './kind-names.ts';
import { CASINGS } from './models.ts';
import { kindDependencies, packageJson, type PackageInfo } from './package-json.ts';
import { emitReadme } from './readme.ts';
import { HEADER, type Files } from './source.ts';
import { toIdentifier } from './symbols.ts';
import { emitTaskParameters, taskParametersModule } from './task-parameters.ts';

// These two modules are data, of up to a megabyte, which no compiler need parse.
const descriptorModule = (name: string, kind: Kind) => `${HEADER}export const ${name} = ${descriptorLiteral(kind)};\n`;

const snakeModule = (name: string) =>
  `${HEADER}import { ${name} as wire } from "./index.js";\nexport const ${name} = { ...wire, casing: "snake" };\n`;

function entryPoints(subpath: string, { version }: Kind) {
  const entry = (file: string) => ({ types: `./${version}/${file}.d.ts`, default: `./${version}/${file}.js` });
  return { [subpath]: entry('index'), [`${subpath}/snake`]: entry('snake') };
}

/** A kind's package. It imports nothing at run time. */
export function emitKindPackage(kindPackage: KindPackage, context: Context, origin: PackageInfo): Files {
  const { name, versions } = kindPackage;
  const files: Files = new Map();
  const exports = entryPoints('.', versions[0]);
  for (const kind of versions) {
    const identifier = toIdentifier(kind.kind);
    files.set(`${kind.version}/index.js`, descriptorModule(identifier, kind));
    files.set(`${kind.version}/snake.js`, snakeModule(identifier));
    files.set(`${kind.version}/index.d.ts`, emitDeclarations(kind, 'wire', context));
    files.set(`${kind.version}/snake.d.ts`, emitDeclarations(kind, 'snake', context));
    const parameters = findFlatParameters(kind);
    for (const casing of CASINGS)
      files.set(
        `${kind.version}/${taskParametersModule(casing)}.d.ts`,
        emitTaskParameters(kind, casing, parameters, context),
      );
    Object.assign(exports, entryPoints(`./${kind.version}`, kind));
  }
  const fields = {
    exports: { ...exports, './package.json': './package.json' },
    ...kindDependencies(origin),
  };
  const description = `Types and descriptor of the Kubernetes kind ${formatGroupKind(versions[0])}`;
  return files
    .set('package.json', packageJson(name, description, origin, fields))
    .set('README.md', emitReadme(kindPackage, origin));
}
