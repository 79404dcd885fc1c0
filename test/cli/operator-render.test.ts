import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { kubeconfigOf } from '../support/control-plane.ts';
import { useFolders } from '../support/files.ts';
import { perkind, succeeding } from '../support/processes.ts';
import { linkLibraries, linkWorkspace } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();

const name = unique('rendered');
const home = `${name}-system`;
const cwd = folderWith({
  kubeconfig: kubeconfigOf({ server: 'https://127.0.0.1:1' }, {}, { namespace: 'from-kubeconfig' }),
  'operator.ts': `
    import { defineKind } from '@perkind/core/crd';
    import { admission, controller, operator } from '@perkind/core/operator';
    import { z } from 'zod';
    const Note = defineKind({ group: '${name}.example.com', kind: 'Note', versions: { v1: { spec: z.object({}) } } });
    console.log('loaded');
    export default operator({
      name: '${name}',
      kinds: [Note],
      controllers: [controller(Note, { reconcile() {} })],
      webhooks: [admission(Note, { validate() {} })],
    });`,
});
linkWorkspace(cwd);
linkLibraries(cwd, 'zod');
const options = { cwd, env: { KUBECONFIG: join(cwd, 'kubeconfig') } };
const render = (...args) =>
  perkind(['operator', 'render', 'operator.ts', '--image', 'example.invalid/a:1', ...args], options);
// The harness's own kubectl names a namespace.
const kubectl = (args, input) => t.kubectl([...args, '--namespace='], input);

test('kubectl applies what is printed, twice, and the pod passes the restricted level', async () => {
  const { stdout } = await succeeding(render());
  expect(stdout).not.toContain('from-kubeconfig');
  expect(kubectl(['apply', '-f', '-'], stdout)).toContain(`deployment.apps/${name} created`);
  onTestFinished(() => void kubectl(['delete', '--wait=false', '-f', '-'], stdout));
  const { generation } = t.stored('deployment', name, '-n', home).metadata;
  kubectl(['apply', '-f', '-'], stdout);
  const { metadata, spec } = t.stored('deployment', name, '-n', home);
  expect(metadata.generation).toBe(generation);

  kubectl(['label', '--overwrite', 'namespace', home, 'pod-security.kubernetes.io/enforce=restricted']);
  const admit = (podSpec) =>
    t.tryKubectl(['create', '--dry-run=server', '-n', home, '-f', '-'], {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name },
      spec: podSpec,
    });
  await expect
    .poll(() => admit({ ...spec.template.spec, hostPID: true }).stderr)
    .toContain('violates PodSecurity "restricted');
  expect(admit(spec.template.spec)).toMatchObject({ status: 0, stderr: '' });
});

test('-n, --replicas and -o json', async () => {
  const { items } = JSON.parse((await render('-n=shop', '--replicas', '3', '-o', 'json')).stdout);
  expect(items.map(({ kind }) => kind)).not.toContain('Namespace');
  expect(items.find(({ kind }) => kind === 'Deployment')).toMatchObject({
    metadata: { namespace: 'shop' },
    spec: { replicas: 3 },
  });
});

test('--out writes a file for each object', async () => {
  await succeeding(render('--out', 'out'));
  expect(readdirSync(join(cwd, 'out'))).toEqual(
    expect.arrayContaining([`0_namespace_${home}.yaml`, `deployment.apps_${home}_${name}.yaml`]),
  );
});

test.each([
  [['--image', ''], '--image is empty'],
  [['-n', ''], '--namespace is empty'],
  [['--replicas', '1.5'], 'must be a whole number'],
])('%j is refused', async (args, error) => {
  expect(await render(...args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(error) });
});

test('apply says what to do with an operator', async () => {
  const { code, stderr } = await perkind(['apply', '-f', 'operator.ts', '--kubeconfig', t.access.kubeconfig], { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain('perkind operator render operator.ts --image IMAGE | perkind apply -f -');
});
