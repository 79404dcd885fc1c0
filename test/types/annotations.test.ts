import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { useFolders, writeFiles } from '../support/files.ts';
import { crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind, succeeding } from '../support/processes.ts';
import { COMPILERS, editorOf, linkPackages, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();
const TEXT = { type: 'string' };
const INHERITED = Object.getOwnPropertyNames(Object.prototype).filter((name) => !name.startsWith('__'));

const BEAN = crdOf(
  'Bean',
  'x.example',
  objectOf({
    ...Object.fromEntries(INHERITED.map((name) => [name, TEXT])),
    className: TEXT,
    inner: objectOf(
      { constructor: objectOf({ size: { type: 'integer' } }), other: TEXT },
      { required: ['constructor'] },
    ),
    lazy: { type: 'boolean', default: false },
    size: { type: 'integer', default: 0 },
    old: { ...TEXT, default: 'a', description: '(Deprecated) Use size.' },
    mode: { ...TEXT, description: 'The value "slow" is deprecated.' },
  }),
);
const POT = crdOf('Pot', 'x.example', objectOf({ size: TEXT }), { deprecated: true });

const project = folderWith({ 'package.json': { type: 'module' }, 'crds/bean.json': BEAN, 'crds/pot.json': POT });
beforeAll(async () => {
  const kinds = ['x.example', 'ComponentStatus', 'FlowSchema', 'Pod'].flatMap((pattern) => ['--include', pattern]);
  await generate(['--spec', '1.31', '--crd', 'crds', '--strict-types', '--out', 'kinds', ...kinds], { cwd: project });
  linkPackages(project);
});

test.each(Object.values(COMPILERS))(
  'a field named like a member of every object may be left out, under %s',
  async (compiler) => {
    const input = { apiVersion: 'x.example/v1', kind: 'Bean', metadata: { name: 'pool' }, spec: { className: 'Pool' } };
    writeFiles(project, {
      'imported.ts': (await succeeding(perkind(['import', '-f', '-'], { cwd: project, input }))).stdout,
      'main.ts': `
      import { runTask, type Cluster } from '@perkind/core';
      import { Bean } from '@perkind/x-example-bean';
      import { Bean as SnakeBean } from '@perkind/x-example-bean/snake';
      declare const cluster: Cluster;
      const { object } = await cluster.api(Bean).ensure({ spec: { constructor: 'new', valueOf: 'x' } });
      await cluster.api(Bean).ensure({ ...object, spec: { className: 'Pool' } });
      await cluster.api(SnakeBean).ensure({ spec: { class_name: 'Pool' } });
      await cluster.api(Bean).patch({ name: 'pool' }, { spec: { inner: { other: 'x' } } });
      await runTask(Bean, { name: 'pool', spec_inner: { other: 'x' }, spec_constructor: 'new' });
      // @ts-expect-error It is text.
      await cluster.api(Bean).ensure({ spec: { constructor: 1 } });
      // @ts-expect-error This one is required.
      await cluster.api(Bean).ensure({ spec: { inner: { constructor: 'new' } } });`,
    });
    expect(await typeErrorsIn(project, { compiler })).toBe('');
  },
);

test("a hover shows a CRD's default, also false or 0, and no zero value of a Go type", () => {
  const text = `
    import type { BeanSpec } from '@perkind/x-example-bean';
    import type { Container } from '@perkind/pod';
    export const read = (bean: BeanSpec, container: Container) => [bean.lazy, bean.size, container.name];`;
  const file = join(project, 'hover.mts');
  const editor = editorOf(file, text);
  const hover = (field) =>
    ts.displayPartsToString(editor.getQuickInfoAtPosition(file, text.indexOf(`.${field}`) + 1).documentation);
  expect([hover('lazy'), hover('size')]).toEqual(['Default: `false`', 'Default: `0`']);
  expect(hover('name')).not.toContain('Default');
});

test('an editor strikes out deprecated kinds, versions and fields, and nothing else', () => {
  const text = `
    import type { Stored } from '@perkind/core';
    import { ComponentStatus } from '@perkind/component-status';
    import { FlowSchema } from '@perkind/flow-schema';
    import { FlowSchema as BetaFlowSchema } from '@perkind/flow-schema/v1beta3';
    import { Pod } from '@perkind/pod';
    import { Bean } from '@perkind/x-example-bean';
    import { Pot } from '@perkind/x-example-pot';
    export const kinds = [ComponentStatus, FlowSchema, BetaFlowSchema, Pod, Bean, Pot];
    export const read = (pod: Pod, bean: Stored<Bean>) => [pod.spec.serviceAccount, pod.spec.serviceAccountName, bean.spec?.old, bean.spec?.mode];`;
  const file = join(project, 'struck.mts');
  const struck = editorOf(file, text)
    .getSuggestionDiagnostics(file)
    .filter(({ reportsDeprecated, start }) => reportsDeprecated && start > text.indexOf('export'));
  expect(struck.map(({ start, length }) => text.slice(start, start + length))).toEqual([
    'ComponentStatus',
    'BetaFlowSchema',
    'Pot',
    'serviceAccount',
    'old',
  ]);
});
