import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { contentsOf, useFolders, writeFiles } from '../support/files.ts';
import { perkind, succeeding } from '../support/processes.ts';
import { linkWorkspace } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();

const cwd = folderWith({
  'app.ts': `
    import { define } from '@perkind/core';
    import { Namespace } from '@perkind/namespace';
    import { PodTemplate } from '@perkind/pod-template';
    import { Secret } from '@perkind/secret';
    const containers = [{ name: 'web', image: 'example.invalid/web', envFrom: [{ secretRef: { name: 'login' } }] }];
    export default ({ values, namespace }) => [
      define(Secret, { metadata: { name: 'login', namespace }, stringData: { pin: '0123' } }, { appendHash: true }),
      define(PodTemplate, { metadata: { name: values.name ?? 'web' }, template: { spec: { containers } } }),
      define(Namespace, { metadata: { name: namespace } }),
    ];`,
});
linkWorkspace(cwd);
const render = (...args) => perkind(['render', '-f', 'app.ts', ...args], { cwd });

test('kubectl applies what is printed, and apply then has nothing to change', async () => {
  t.kubectl(['apply', '--server-side', '--field-manager=perkind', '-f', '-'], (await render('-n', t.namespace)).stdout);
  const [{ metadata }] = t.stored('secrets').items;
  expect(metadata.name).toMatch(/^login-\w{10}$/);
  expect(t.stored('podtemplate', 'web').template.spec.containers[0].envFrom[0].secretRef.name).toBe(metadata.name);
  const diff = perkind(['diff', '-f', 'app.ts', '-n', t.namespace, '--kubeconfig', t.access.kubeconfig], { cwd });
  expect(await diff).toMatchObject({ code: 0, stdout: '' });
});

test('with no kubeconfig the namespace is default, and it is filled into nothing', async () => {
  const { items } = JSON.parse((await render('-o', 'json')).stdout);
  expect(items.map(({ metadata }) => metadata.namespace)).toEqual(['default', undefined, undefined]);
});

test('--out writes a folder that kubectl applies, and later deletes only its own files', async () => {
  const [out, namespace] = [folderWith({ 'mine.yaml': '# mine\n' }), unique('render')];
  await succeeding(render('--out', out, '-n', namespace));
  t.kubectl(['apply', '-n', namespace, '-f', out]);
  expect(t.stored('podtemplate', 'web', '-n', namespace)).toBeDefined();

  await succeeding(render('--out', out, '-n', 'shop', '--value', 'name=../Other:name'));
  const files = readdirSync(out);
  expect(files).toEqual([
    '0_namespace_shop.yaml',
    'mine.yaml',
    'podtemplate_..-other-name.yaml',
    expect.stringMatching(/^secret_shop_login-/),
  ]);
  expect(statSync(join(out, files[3])).mode & 0o777).toBe(0o600);

  writeFiles(out, { 'podtemplate_web.yaml': '# mine too\n' });
  const before = contentsOf(out);
  expect((await render('--out', out)).stderr).toMatch(/podtemplate_web\.yaml was not written by perkind render/);
  expect(contentsOf(out)).toEqual(before);
});

test('a reference that only an unknown schema could confirm is refused', async () => {
  const input = { apiVersion: 'x.example/v1', kind: 'Db', metadata: { name: 'db' }, spec: { secretName: 'login' } };
  const { code, stderr } = await perkind(['render', '-f', 'app.ts', '-f', '-'], { cwd, input });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/standard input:1: Db db may refer to .* give --crd/)]);
});
