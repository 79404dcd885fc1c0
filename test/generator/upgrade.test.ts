import { symlinkSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { canInstall, install } from '../support/conda-forge.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { configMap, crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind, run, succeeding } from '../support/processes.ts';
import { linkPackages, typeErrorsIn } from '../support/project.ts';

const old = useOwnCluster({ version: '1.31', controllers: false });
const upgraded = useOwnCluster({ version: '1.34', controllers: false });
const folderWith = useFolders();

const BETA = 'flowcontrol.apiserver.k8s.io/v1beta3';
const STABLE = 'flowcontrol.apiserver.k8s.io/v1';
const flowSchema = (name, apiVersion) => ({
  apiVersion,
  kind: 'FlowSchema',
  metadata: { name },
  spec: { priorityLevelConfiguration: { name: 'catch-all' } },
});
const on = ({ access, namespace }) => ['--kubeconfig', access.kubeconfig, '--namespace', namespace];

async function check(cwd, ...args) {
  const { code, stdout } = await perkind(['spec', 'check', ...args, '--cluster', ...on(old), '-o', 'json'], { cwd });
  const result = JSON.parse(stdout);
  const breaks = result.findings.filter(({ breaking }) => breaking);
  return {
    code,
    stdout,
    ...result,
    breaks: breaks.map(({ source, place }) => `${source}: ${place.replace(old.namespace, 'NS')}`),
  };
}

describe.runIf(canInstall)('from 1.31 to 1.34', () => {
  const moduleOf = (name, specifier) => `import { define } from '@perkind/core';
import { FlowSchema } from '${specifier}';
export default [define(FlowSchema, { metadata: { name: '${name}' }, spec: { priorityLevelConfiguration: { name: 'catch-all' } } })];`;
  const chartOf = (name, apiVersion) => ({
    [`${name}/Chart.yaml`]: { apiVersion: 'v2', name, version: '1.0.0' },
    [`${name}/templates/flow.yaml`]: flowSchema(name, apiVersion),
    [`${name}/templates/secret.yaml`]: {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name },
      stringData: { password: 'hunter2' },
    },
  });
  const cwd = folderWith({
    'package.json': { type: 'module' },
    'perkind.config.json': { out: 'kinds', include: ['FlowSchema', 'ConfigMap'], strictTypes: true },
    'old.ts': moduleOf('app-old', '@perkind/flow-schema/v1beta3'),
    'good.ts': moduleOf('app-good', '@perkind/flow-schema'),
    'yaml/old.json': flowSchema('yaml-old', BETA),
    'yaml/good.json': flowSchema('yaml-good', STABLE),
    'yaml/settings.json': configMap('settings'),
    ...chartOf('chart-old', BETA),
    ...chartOf('chart-good', STABLE),
  });
  const ours = (cluster, ...args) => perkind([...args, ...on(cluster)], { cwd });
  let helm;

  beforeAll(async () => {
    const program = await install('kubernetes-helm', '4.2', 'helm');
    helm = (cluster, ...args) => run(program, [...args, ...on(cluster)], { cwd, env: { HOME: folderWith() } });
    await generate(['--cluster', '--kubeconfig', old.access.kubeconfig], { cwd });
    linkPackages(cwd);
    symlinkSync(`${ROOT}/node_modules`, `${cwd}/kinds/core/node_modules`);
    await typeErrorsIn(cwd, { compiler: 'typescript-7' });
  });

  test('a cluster that uses nothing that goes gets an all-clear, also the second time', async () => {
    await succeeding(ours(old, 'apply', '--app', 'good', '-f', 'good.ts'));
    await succeeding(helm(old, 'install', 'chart-good', './chart-good'));
    for (let round = 0; round < 2; round++)
      expect(await check(folderWith(), '1.34')).toMatchObject({ code: 0, complete: true, breaks: [] });
  });

  test('spec check names exactly what then breaks', async () => {
    await succeeding(ours(old, 'apply', '--app', 'old', '-f', 'old.ts'));
    await succeeding(helm(old, 'install', 'chart-old', './chart-old'));
    old.kubectl(['apply', '-f', `${cwd}/yaml`]);
    const result = await check(cwd, '1.34', '-f', 'yaml', '-f', 'old.ts', '-f', 'good.ts');
    expect(result).toMatchObject({ code: 1, complete: true });
    expect(result.breaks).toEqual([
      'code: old.ts:2',
      'code: old.ts:3',
      'manifest: yaml/old.json:2',
      'manifest: old.ts:3',
      `request: flowschemas at ${BETA}`,
      'application: application NS/old, revision 1',
      'helm: Helm release NS/chart-old, revision 1',
      ...['app-old', 'chart-old', 'yaml-old'].map((name) => `object: FlowSchema ${name}`),
    ]);
    expect(result.findings.every(({ remedy }) => remedy)).toBe(true);
    expect(result.stdout).not.toContain('hunter2');

    // On a real 1.34, what was named fails, and the rest works.
    const failures = async (age) => [
      (await ours(upgraded, 'apply', '--app', age, '-f', `${age}.ts`)).code,
      (await helm(upgraded, 'install', `chart-${age}`, `./chart-${age}`)).code,
      upgraded.tryKubectl(['apply', '-f', `${cwd}/yaml/${age}.json`]).status,
    ];
    expect([await failures('old'), await failures('good')]).toEqual([
      [1, 1, 1],
      [0, 0, 0],
    ]);
  });

  test('after the remedies, only past revisions and past calls are left, and the compiler agrees on the code', async () => {
    writeFiles(cwd, {
      ...chartOf('chart-old', STABLE),
      'new.ts': moduleOf('app-old', '@perkind/flow-schema/v1'),
      'yaml/old.json': flowSchema('yaml-old', STABLE),
    });
    await succeeding(ours(old, 'apply', '--app', 'old', '-f', 'new.ts'));
    await succeeding(helm(old, 'upgrade', 'chart-old', './chart-old'));
    old.kubectl(['apply', '-f', `${cwd}/yaml`]);
    const { breaks, findings } = await check(folderWith(), '1.34');
    expect(breaks).toEqual([
      `request: flowschemas at ${BETA}`,
      'application: application NS/old, revision 1',
      'helm: Helm release NS/chart-old, revision 1',
    ]);
    expect(findings.at(-1).message).toContain('a rollback to this revision would fail');

    await generate(['--cluster', '--kubeconfig', upgraded.access.kubeconfig], { cwd });
    expect((await typeErrorsIn(cwd, { compiler: 'typescript-7' })).match(/^\S+\(\d+/gm)).toEqual([
      'old.ts(2',
      'old.ts(3',
    ]);
  });
});

test('what it may not read, or cannot, it says, and it exits with 2', async () => {
  const denied = await check(folderWith(), '1.31', '--as', 'nobody');
  expect(denied).toMatchObject({ code: 2, complete: false, breaking: false });
  expect(denied.unchecked.map(({ what }) => what)).toEqual([
    'calls of deprecated APIs',
    'applications',
    'Helm releases',
  ]);

  const metadata = { name: 'damaged', labels: { owner: 'helm', name: 'damaged', version: '1' } };
  old.kubectl(['create', '-f', '-'], {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata,
    stringData: { release: 'hunter2' },
  });
  const damaged = await check(folderWith(), '1.31');
  old.kubectl(['delete', 'secret', 'damaged']);
  expect(damaged).toMatchObject({ code: 2, unchecked: [{ what: expect.stringContaining('/damaged, revision 1') }] });
  expect(damaged.stdout).not.toContain('hunter2');
});

describe('for newer CRDs', () => {
  const TEXT = { type: 'string' };
  const fields = { keep: { type: 'integer' }, legacy: TEXT, region: TEXT, zone: TEXT };
  const crd = (spec, version) => crdOf('Backup', 'x.example', objectOf(spec), version);
  const against = (next) => check(folderWith({ 'next/crd.json': next }), 'next');

  beforeAll(() => {
    old.install(crd(fields));
    for (const [name, spec] of Object.entries({
      none: { keep: 0 },
      legacy: { keep: 1, legacy: 'x' },
      fine: { keep: 2, region: 'north' },
    }))
      old.kubectl(['create', '-f', '-'], { apiVersion: 'x.example/v1', kind: 'Backup', metadata: { name }, spec });
  });

  test('it names the stored objects that would be refused, or lose a field', async () => {
    const { legacy, ...rest } = fields;
    const { code, breaks, findings } = await against(crd({ ...rest, keep: { type: 'integer', minimum: 1 } }));
    expect([code, breaks]).toEqual([1, ['object: Backup NS/legacy', 'object: Backup NS/none']]);
    expect(findings.map(({ message }) => message)).toEqual([
      'at v1, next would drop its field spec.legacy',
      'at v1, next would refuse it: spec.keep: must be >= 1',
    ]);
    expect(await against(crd({ ...fields, more: TEXT }))).toMatchObject({ code: 0, findings: [] });
  });

  test('a new CEL rule is no all-clear, unless no object has its field', async () => {
    const ruled = { ...TEXT, 'x-kubernetes-validations': [{ rule: "self != 'north'" }] };
    expect(await against(crd({ ...fields, region: ruled }))).toMatchObject({
      code: 2,
      unchecked: [{ what: expect.stringContaining('1 object of Backup.x.example') }],
    });
    expect((await against(crd({ ...fields, zone: ruled }))).code).toBe(0);
  });

  test('it names a stored version that goes, as the server does', async () => {
    const next = crd(fields, { name: 'v2' });
    expect((await against(next)).breaks).toContain('crd: CustomResourceDefinition backups.x.example');
    expect(old.tryKubectl(['apply', '--server-side', '--dry-run=server', '-f', '-'], next).stderr).toContain(
      'storedVersions',
    );
  });

  test('spec diff compares them with the CRDs of the cluster', async () => {
    const cwd = folderWith({
      'same.json': crd(fields),
      'next.json': crd({ ...fields, keep: { type: 'integer', multipleOf: 2 } }),
    });
    const diff = (file) =>
      perkind(
        ['spec', 'diff', '--crds', 'cluster', file, '--include', 'x.example', '--kubeconfig', old.access.kubeconfig],
        { cwd },
      );
    expect((await diff('same.json')).stdout).toContain('No changes');
    expect((await diff('next.json')).stdout).toContain('BREAKING  v1: field spec.keep tightened (new multipleOf 2)');
  });
});
