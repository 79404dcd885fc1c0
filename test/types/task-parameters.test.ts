import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalogFromCrd, catalogFromDocument, isCrd, resolveNode, rootNode, snakeFieldName } from '@perkind/core/spec';
import { readManifests } from '@perkind/core';
import { findFlatParameters } from '@perkind/core/task';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { emitPackages } from '../../generator/src/emit/packages.ts';
import { toIdentifier } from '../../generator/src/emit/symbols.ts';
import { planPackages } from '../../generator/src/plan.ts';
import { hasShared, ROOT, shared, useFolders, writeFiles } from '../support/files.ts';
import { crdOf, FREE_FORM, objectOf } from '../support/objects.ts';
import { COMPILERS, linkPackages, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();
const project = folderWith();
const TEXT = { type: 'string' };
const nested = (depth) => (depth ? objectOf({ innerLevel: nested(depth - 1) }) : TEXT);
const inner = objectOf({ hostName: TEXT });

const ODD = crdOf('Odd', 'x.example', undefined, {
  root: objectOf({
    force: inner,
    name: TEXT,
    status: inner,
    ...{ aB: inner, a_b: inner, a: objectOf({ b: TEXT, cD: TEXT }), a_cD: { type: 'boolean' } },
    ...{
      proxyURL: inner,
      proxyUrl: TEXT,
      BaseURL: inner,
      Upper: TEXT,
      'with-Dash': TEXT,
      '': inner,
      1: TEXT,
      ßİ: TEXT,
    },
    open: objectOf({ knownField: TEXT }, FREE_FORM),
    maybe: { ...inner, nullable: true },
    byName: { type: 'object', additionalProperties: inner },
    list: { type: 'array', items: inner },
    anything: { 'x-kubernetes-preserve-unknown-fields': true },
    deep: nested(40),
  }),
});

/** A kind whose type holds itself, and a union. No CRD can have either. */
function addTree({ kinds, definitions }) {
  const fields = { leftChild: { $ref: 'x.v1.Branch' }, either: { oneOf: [{ $ref: 'x.v1.Branch' }, TEXT] } };
  definitions['x.v1.Branch'] = objectOf(fields);
  definitions['x.v1.Tree'] = objectOf(fields);
  kinds.push({ ...kinds[0], group: 'x.example', kind: 'Tree', definition: 'x.v1.Tree' });
}

/** Lines that compile only if the kind's parameters have the names that tasks take, and the types of their fields. */
function assertions(specifier, kind, casing, id) {
  const name = toIdentifier(kind.kind);
  const members = Array.from(findFlatParameters(kind).usable, ([flatName, { path }]) => {
    let [node, type] = [rootNode(kind.schema), `K${id}`];
    for (const wire of path) {
      type = `NonNullable<${type}>[${JSON.stringify(casing === 'snake' ? snakeFieldName(node, wire) : wire)}]`;
      node = resolveNode(kind.schema, node.properties[wire]);
    }
    return `${JSON.stringify(flatName)}?: ${type}`;
  });
  return `import type { ${name} as K${id}, ${name}TaskParameters as Actual${id} } from '${specifier}';
interface Expected${id} { ${members.join('; ')} }
true satisfies Same<Actual${id}, Expected${id}>; // ${specifier}`;
}

beforeAll(async () => {
  const catalog = catalogFromDocument(JSON.parse(readFileSync(join(ROOT, 'specs/v1.34/openapi.json'), 'utf8')));
  const folders = ['cert-manager', 'gateway-api'].map((name) => shared(`corpus/crds/${name}`));
  for (const crd of [ODD, ...(hasShared ? await readManifests(folders) : [])].filter(isCrd)) {
    const { kinds, definitions } = catalogFromCrd(crd, catalog.definitions);
    catalog.kinds.push(...kinds);
    Object.assign(catalog.definitions, definitions);
  }
  addTree(catalog);
  const plan = planPackages(catalog);
  const files = emitPackages(plan, { scope: '@perkind' }, 'flat');
  const modules = plan.packages.flatMap(({ name, versions }) =>
    versions.flatMap((kind) => [
      [`@perkind/${name}/${kind.version}`, kind, 'wire'],
      [`@perkind/${name}/${kind.version}/snake`, kind, 'snake'],
    ]),
  );
  writeFiles(
    join(project, 'kinds'),
    Object.fromEntries(Array.from(files, ([path, text]) => [path, text.replace('// @ts-nocheck', '')])),
  );
  writeFiles(project, {
    'same.mts': `type Same<A, B> = [keyof A, keyof B, A, B] extends [keyof B, keyof A, B, A] ? true : false;
${modules.map((module, id) => assertions(...module, id)).join('\n')}`,
  });
  linkPackages(project);
});

test.each(Object.entries(COMPILERS))(
  'under TypeScript %s, the derived parameters of every kind are those that tasks take',
  async (_, compiler) => expect(await typeErrorsIn(project, { compiler, types: [] })).toBe(''),
);

test('a program that runs no task works out no parameters, even if it checks the declarations of a kind', () => {
  function countInstantiations(body) {
    const imports =
      "import { runTask, type Kind } from '@perkind/core'; import { Deployment } from '@perkind/deployment';";
    const folder = folderWith({ 'use.mts': imports + body });
    linkWorkspace(folder);
    const program = ts.createProgram([join(folder, 'use.mts')], {
      strict: true,
      module: ts.ModuleKind.NodeNext,
      types: [],
    });
    const checked = program.getSourceFiles().filter(({ fileName }) => /use\.mts$|\/deployment\//.test(fileName));
    expect(checked.flatMap((file) => program.getSemanticDiagnostics(file))).toEqual([]);
    return program.getInstantiationCount();
  }
  const withTask = countInstantiations('runTask(Deployment, { spec_replicas: 2 });');
  expect(countInstantiations('Deployment satisfies Kind<Deployment, "get">;')).toBeLessThan(withTask / 10);
});
