import type { Kind } from '@perkind/core';
import { formatApiVersion, resolveNode, snakeFieldName, type Casing } from '@perkind/core/spec';
import { findFlatParameters } from '@perkind/core/task';
import { StructureKind, VariableDeclarationKind, type ExportDeclarationStructure } from 'ts-morph';
import type { GenerationPlan } from '../plan.ts';
import { casingSubpath } from './models.ts';
import { toJsDoc, Imports, printModule, propertyName } from './source.ts';
import { toIdentifier, type Symbols } from './symbols.ts';

const TYPED_SUBRESOURCES = ['status', 'scale', 'log', 'eviction', 'token'];

const union = (values: string[]) => [...new Set(values)].map((value) => JSON.stringify(value)).join(' | ') || 'never';

const featureUnion = ({ namespaced, verbs, subresources }: Kind) =>
  union([
    ...(namespaced ? ['namespaced'] : []),
    ...verbs,
    ...TYPED_SUBRESOURCES.filter((name) => subresources.includes(name)),
  ]);

export interface Context {
  plan: GenerationPlan;
  symbols: Symbols;
  scope: string;
}

/** The declarations of one version of a kind in one casing: its type, its descriptor, and the types within it. */
export function emitDeclarations(kind: Kind, casing: Casing, context: Context): string {
  const { symbols, scope } = context;
  const { root, definitions } = kind.schema;
  const name = toIdentifier(kind.kind);
  const parameters = `${name}TaskParameters`;
  const imports = new Imports();
  const importSpecifier = (module: string) => `${scope}/models/${casingSubpath(module, casing)}`;
  const typeName = (definition: string) => {
    const symbol = symbols(definition);
    return `${imports.aliasFor(importSpecifier(symbol.module), symbol.module)}.${symbol.name}`;
  };
  const fieldName = (owner: string, wire: string) =>
    casing === 'snake' ? snakeFieldName(resolveNode(kind.schema, { ref: owner }), wire) : wire;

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
      moduleSpecifier: importSpecifier(module),
    }),
  );

  const base = typeName(root);
  const flat = Array.from(findFlatParameters(kind).usable, ([flatName, { owner, path }]) => ({
    name: propertyName(flatName),
    hasQuestionToken: true,
    type: `${typeName(owner)}[${JSON.stringify(fieldName(owner, path.at(-1) ?? ''))}]`,
  }));
  const docs = toJsDoc(context.plan.definitions[root]?.description);
  const type = `${imports.aliasFor('@perkind/core', 'core')}.Kind<${name}, ${featureUnion(kind)}, ${parameters}>`;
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
        { name: fieldName(root, 'apiVersion'), type: union([formatApiVersion(kind), kind.version]) },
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
