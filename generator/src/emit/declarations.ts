import type { Kind } from '@perkind/core';
import { formatApiVersion, type Casing } from '@perkind/core/spec';
import { StructureKind, VariableDeclarationKind } from 'ts-morph';
import { claim } from '../naming.ts';
import { kindDocs } from './kind-docs.ts';
import { createKindNames, type Context } from './kind-names.ts';
import { namedTypesInterface } from './named-types.ts';
import { printModule } from './source.ts';
import { storedKindInterface } from './stored.ts';
import { toIdentifier } from './symbols.ts';
import { taskParametersModule, taskParametersName } from './task-parameters.ts';
import { TASK_MODULE } from './task-types.ts';
import { printLiterals } from './types.ts';

const TYPED_SUBRESOURCES = ['status', 'scale', 'log', 'eviction', 'token'];

const FILLED_IN = { hasQuestionToken: true, docs: ['Filled in if left out.'] };
const STORED_PHANTOM = {
  name: '"~stored"',
  isReadonly: true,
  hasQuestionToken: true,
  docs: ['Carries a type only. It is never set.'],
};

const featureUnion = ({ namespaced, verbs, subresources }: Kind) =>
  printLiterals([
    ...(namespaced ? ['namespaced'] : []),
    ...verbs,
    ...TYPED_SUBRESOURCES.filter((name) => subresources.includes(name)),
  ]);

const reexport = (names: string[], specifier: string) =>
  `export type { ${names.join(', ')} } from ${JSON.stringify(specifier)};`;

/** The declarations of one version of a kind in one casing: its type, its descriptor, and the types within it. */
export function emitDeclarations(kind: Kind, casing: Casing, context: Context): string {
  const { root, definitions } = kind.schema;
  const names = createKindNames(kind, casing, context);
  const { imports, specifier, typeName, fieldName } = names;
  const name = toIdentifier(kind.kind);
  const parameters = taskParametersName(kind);
  const parametersModule = `./${taskParametersModule(casing)}.js`;

  const exported = new Set([name, parameters]);
  const nested = Object.keys(definitions)
    .filter((definition) => definition !== root)
    .map(context.symbols)
    .filter((symbol) => !exported.has(symbol.name) && exported.add(symbol.name));
  const reexports = Array.from(
    Map.groupBy(nested, ({ module }) => module),
    ([module, members]) =>
      reexport(
        members.map((symbol) => symbol.name),
        specifier(module),
      ),
  );

  const base = typeName(root);
  const storedName = claim(`Stored${name}`, exported);
  const descriptorName = claim(`${name}Kind`, exported);
  const stored = context.plan.strict ? [storedKindInterface(storedName, kind, names, context)] : [];
  // A CRD can hold only wire names.
  const named = casing === 'wire' ? [namedTypesInterface(claim(`${name}Types`, exported), kind, names)] : [];
  const docs = kindDocs(kind, context.plan.definitions[root]?.description);
  const tasks = imports.aliasFor(`${context.scope}/models/${TASK_MODULE}`, TASK_MODULE);
  const flat = `${tasks}.Lazy<${imports.aliasFor(parametersModule, 'parameters')}.${parameters}>`;
  const type = `${imports.aliasFor('@perkind/core', 'core')}.Kind<${name}, ${featureUnion(kind)}, ${flat}${named.map(({ name }) => `, ${name}`).join('')}>`;
  const head = [...imports.lines(), ...reexports, reexport([parameters], parametersModule)];
  return printModule(
    [
      {
        kind: StructureKind.Interface,
        isExported: true,
        name,
        docs,
        extends: [base],
        properties: [
          {
            ...FILLED_IN,
            name: fieldName(root, 'apiVersion'),
            type: printLiterals([formatApiVersion(kind), kind.version]),
          },
          { ...FILLED_IN, name: 'kind', type: printLiterals([kind.kind]) },
          ...stored.map(() => ({ ...STORED_PHANTOM, type: storedName })),
        ],
      },
      ...stored,
      ...named,
      // A hover shows this name in place of all the type arguments.
      {
        kind: StructureKind.TypeAlias,
        isExported: true,
        name: descriptorName,
        docs: [`The type of the descriptor \`${name}\`.`],
        type,
      },
      {
        kind: StructureKind.VariableStatement,
        isExported: true,
        hasDeclareKeyword: true,
        declarationKind: VariableDeclarationKind.Const,
        docs,
        declarations: [{ name, type: descriptorName }],
      },
    ],
    head,
  );
}
