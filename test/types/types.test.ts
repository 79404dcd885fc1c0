import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from 'ts-morph';
import { expect, test } from 'vitest';
import { ROOT, useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();

const PRELUDE = `import { connect, runTask } from '@perkind/core';
import { ClusterRoleBinding, type RoleRef } from '@perkind/cluster-role-binding';
import { ClusterRoleBinding as SnakeBinding } from '@perkind/cluster-role-binding/snake';
import { ComponentStatus } from '@perkind/component-status';
import { ConfigMap } from '@perkind/config-map';
import { Deployment, type Container } from '@perkind/deployment';
import { HorizontalPodAutoscaler } from '@perkind/horizontal-pod-autoscaler/v1/snake';
import { Pod } from '@perkind/pod';
import { TokenReview } from '@perkind/token-review';
const cluster = await connect();
const view: RoleRef = { kind: 'ClusterRole', name: 'view' };`;

const RIGHT = [
  "cluster.api(ClusterRoleBinding).ensure({ metadata: { name: 'x' }, roleRef: view })",
  "cluster.api(SnakeBinding).ensure({ api_version: 'v1', metadata: { generate_name: 'x' }, role_ref: view })",
  "(await cluster.api(ConfigMap).get({ name: 'x', namespace: 'y' })).metadata.uid satisfies string",
  "(await cluster.api(HorizontalPodAutoscaler).get({ name: 'x' })).spec?.target_cpu_utilization_percentage",
  "({ name: 'x', resources: { limits: { cpu: 0.5, memory: '1Gi' } }, imagePullPolicy: 'Never' }) satisfies Container",
  "cluster.api(Deployment).waitFor({ name: 'x' }, { predicate: ({ status }) => status?.readyReplicas === 1 })",
  "cluster.api(Deployment).scale.set({ name: 'x' }, 2)",
  "cluster.api(Pod).log({ name: 'x' })",
  "runTask(ClusterRoleBinding, { name: 'x', role_ref_name: 'view', state: 'present' })",
  "runTask({ kind: 'ConfigMap', name: 'x', data: {} })",
];

const WRONG = [
  "cluster.api(ClusterRoleBinding).ensure({ metadata: { name: 'x' }, roleRfe: view })",
  "cluster.api(ClusterRoleBinding).ensure({ metadata: { name: 'x' }, role_ref: view })",
  "cluster.api(SnakeBinding).ensure({ metadata: { generateName: 'x' } })",
  'cluster.api(ConfigMap).ensure({ data: { port: 80 } })',
  "cluster.api(ConfigMap).ensure({ apiVersion: 'apps/v1' })",
  "cluster.api(Deployment).ensure({ spec: { replicas: '2' } })",
  "({ name: 'x', imagePullPolicy: 'Sometimes' }) satisfies Container",
  "(await cluster.api(ConfigMap).get({ name: 'x' })).status",
  "cluster.api(ClusterRoleBinding).get({ name: 'x', namespace: 'y' })",
  'cluster.api(ClusterRoleBinding).list({ allNamespaces: true })',
  'cluster.api(ComponentStatus).ensure({})',
  'cluster.api(TokenReview).list()',
  'cluster.api(ConfigMap).scale',
  'cluster.api(Deployment).log',
  "cluster.api(Deployment).waitFor({ name: 'x' }, { predicate: ({ status }) => status?.ready_replicas === 1 })",
  "runTask(ClusterRoleBinding, { role_name: 'view' })",
  "runTask(Deployment, { spec_replicas: 'two' })",
];

test.each(Object.entries(COMPILERS))(
  'under TypeScript %s, right calls compile and each wrong one does not',
  async (_, compiler) => {
    const lines = [...PRELUDE.split('\n'), ...[...RIGHT, ...WRONG].map((call) => `${call};`)];
    const project = folderWith({ 'calls.mts': lines.join('\n') });
    linkWorkspace(project);
    const errors = (await typeErrorsIn(project, { compiler })).split('\n').filter((line) => /^\S/.test(line));
    const refused = errors.map((error) => lines[Number(/^calls\.mts\((\d+)/.exec(error)?.[1]) - 1] ?? error);
    expect([...new Set(refused)]).toEqual(WRONG.map((call) => `${call};`));
  },
);

test('the example in the README of every kind compiles', async () => {
  const kinds = join(ROOT, 'packages/kinds');
  const exampleOf = (name) => /```ts\n([^]*?)```/.exec(readFileSync(join(kinds, name, 'README.md'), 'utf8'))[1];
  const project = folderWith(Object.fromEntries(readdirSync(kinds).map((name) => [`${name}.mts`, exampleOf(name)])));
  linkWorkspace(project);
  expect(await typeErrorsIn(project)).toBe('');
});

test('a hover shows a named type and its documentation', () => {
  const source =
    "import type { Deployment } from '@perkind/deployment/snake';\ndeclare const web: Deployment;\nweb.spec?.template?.spec?.init_containers;";
  const folder = folderWith({ 'hover.mts': source });
  linkWorkspace(folder);
  const project = new Project({ compilerOptions: { strict: true, module: 199, types: [] } });
  const file = project.addSourceFileAtPath(join(folder, 'hover.mts'));
  const hover = project
    .getLanguageService()
    .compilerObject.getQuickInfoAtPosition(file.getFilePath(), source.length - 2);
  const textOf = (parts) => parts.map(({ text }) => text).join('');
  expect(textOf(hover.displayParts)).toBe('(property) PodSpec.init_containers?: Container[] | undefined');
  expect(textOf(hover.documentation)).toContain('List of initialization containers');
});
