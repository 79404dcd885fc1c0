import type { Kind } from '@perkind/core';
import { apiVersionOf, flatParametersOf, snakeNameOf, resolve, type Casing } from '@perkind/core/internal';
import { StructureKind, VariableDeclarationKind, type ExportDeclarationStructure } from 'ts-morph';
import { subpathOf } from './models.ts';
import { docsOf, Imports, printModule, propertyName } from './source.ts';
import { identifierOf, type Symbols } from './symbols.ts';

const TYPED_SUBRESOURCES = ['status', 'scale', 'log', 'eviction', 'token'];

const union = (values: string[]) => [...new Set(values)].map((value) => JSON.stringify(value)).join(' | ') || 'never';

const featuresOf = ({ namespaced, verbs, subresources }: Kind) =>
  union([
    ...(namespaced ? ['namespaced'] : []),
    ...verbs,
    ...TYPED_SUBRESOURCES.filter((name) => subresources.includes(name)),
  ]);

export interface Context {
  symbols: Symbols;
  scope: string;
  descriptionOf(definition: string): string | undefined;
}

/** The declarations of one version of a kind in one casing: its type, its descriptor, and the types within it. */
export function declarationsOf(kind: Kind, casing: Casing, context: Context): string {
  const { symbols, scope } = context;
  const { root, definitions } = kind.schema;
  const name = identifierOf(kind.kind);
  const parameters = `${name}TaskParameters`;
  const imports = new Imports();
  const specifierOf = (module: string) => `${scope}/models/${subpathOf(module, casing)}`;
  const typeName = (definition: string) => {
    const symbol = symbols(definition);
    return `${imports.aliasOf(specifierOf(symbol.module), symbol.module)}.${symbol.name}`;
  };
  const fieldName = (owner: string, wire: string) =>
    casing === 'snake' ? snakeNameOf(resolve(kind.schema, { ref: owner }), wire) : wire;

  const exported = new Set([name, parameters]);
  const nested = Object.keys(definitions)
    .filter((definition) => definition !== root)
    .map(symbols)
    .filter((symbol) => !exported.has(symbol.name) && exported.add(symbol.name));
  const reexports = [...Map.groupBy(nested, ({ module }) => module)].map(
    ([module, members]): ExportDeclarationStructure => ({
      kind: StructureKind.ExportDeclaration,
      isTypeOnly: true,
      namedExports: members.map((symbol) => symbol.name),
      moduleSpecifier: specifierOf(module),
    }),
  );

  const base = typeName(root);
  const flat = Array.from(flatParametersOf(kind).usable, ([flatName, { owner, path }]) => ({
    name: propertyName(flatName),
    hasQuestionToken: true,
    type: `${typeName(owner)}[${JSON.stringify(fieldName(owner, path.at(-1) ?? ''))}]`,
  }));
  const docs = docsOf(context.descriptionOf(root));
  const type = `${imports.aliasOf('@perkind/core', 'core')}.Kind<${name}, ${featuresOf(kind)}, ${parameters}>`;
  return printModule([
    ...imports.statements(),
    ...reexports,
    {
      kind: StructureKind.Interface,
      isExported: true,
      name,
      docs,
      extends: [base],
      properties: [
        { name: fieldName(root, 'apiVersion'), type: union([apiVersionOf(kind), kind.version]) },
        { name: 'kind', type: union([kind.kind]) },
      ].map((property) => ({ ...property, hasQuestionToken: true, docs: ['Filled in if left out.'] })),
    },
    {
      kind: StructureKind.VariableStatement,
      isExported: true,
      hasDeclareKeyword: true,
      declarationKind: VariableDeclarationKind.Const,
      docs,
      declarations: [{ name, type }],
    },
    {
      kind: StructureKind.Interface,
      isExported: true,
      name: parameters,
      docs: ['The flat parameters of `runTask`.'],
      properties: flat,
    },
  ]);
}
