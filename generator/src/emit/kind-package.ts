import type { Kind } from '@perkind/core';
import { groupKindOf } from '@perkind/core/internal';
import { StructureKind, VariableDeclarationKind, type VariableStatementStructure } from 'ts-morph';
import { PERKIND_VERSION } from '../installation.ts';
import type { KindPackage } from '../plan.ts';
import { declarationsOf, type Context } from './declarations.ts';
import { descriptorLiteral } from './descriptor.ts';
import { packageJson, type Origin } from './package-json.ts';
import { readmeOf } from './readme.ts';
import { printModule, type Files } from './source.ts';
import { identifierOf } from './symbols.ts';

const exportConstant = (name: string, initializer: string): VariableStatementStructure => ({
  kind: StructureKind.VariableStatement,
  isExported: true,
  declarationKind: VariableDeclarationKind.Const,
  declarations: [{ name, initializer }],
});

function snakeModule(name: string): string {
  return printModule([
    { kind: StructureKind.ImportDeclaration, namedImports: [{ name, alias: 'wire' }], moduleSpecifier: './index.js' },
    exportConstant(name, '{ ...wire, casing: "snake" }'),
  ]);
}

function entryPoints(subpath: string, { version }: Kind) {
  const entry = (file: string) => ({ types: `./${version}/${file}.d.ts`, default: `./${version}/${file}.js` });
  return { [subpath]: entry('index'), [`${subpath}/snake`]: entry('snake') };
}

/** A kind's package. It imports nothing at run time. */
export function emitKindPackage(kindPackage: KindPackage, context: Context, origin: Origin): Files {
  const { name, versions } = kindPackage;
  const files: Files = new Map();
  const exports = entryPoints('.', versions[0]);
  for (const kind of versions) {
    const identifier = identifierOf(kind.kind);
    files.set(`${kind.version}/index.js`, printModule([exportConstant(identifier, descriptorLiteral(kind))]));
    files.set(`${kind.version}/snake.js`, snakeModule(identifier));
    files.set(`${kind.version}/index.d.ts`, declarationsOf(kind, 'wire', context));
    files.set(`${kind.version}/snake.d.ts`, declarationsOf(kind, 'snake', context));
    Object.assign(exports, entryPoints(`./${kind.version}`, kind));
  }
  const fields = {
    exports: { ...exports, './package.json': './package.json' },
    dependencies: { [`${origin.scope}/models`]: PERKIND_VERSION },
    peerDependencies: { '@perkind/core': `>=${PERKIND_VERSION}` },
  };
  const description = `Types and descriptor of the Kubernetes kind ${groupKindOf(versions[0])}`;
  return files
    .set('package.json', packageJson(name, description, origin, fields))
    .set('README.md', readmeOf(kindPackage, origin));
}
