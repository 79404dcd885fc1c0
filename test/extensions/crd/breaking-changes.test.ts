import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { expect, onTestFinished, test } from 'vitest';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { useFolders, writeFiles } from '../../support/files.ts';
import { perkind, succeeding } from '../../support/processes.ts';
import { linkLibraries, linkWorkspace } from '../../support/project.ts';

const t = useSharedCluster();
const group = `${unique('own')}.example`;

const RELEASED = `
import { defineKind, field } from '@perkind/core/crd';
import { Pod } from '@perkind/pod';
import { z } from 'zod';

const spec = z.object({
  replicas: z.int32().max(9).default(1),
  engine: z.string(),
  note: z.string().optional(),
  resources: field.embed(Pod, 'ResourceRequirements').optional(),
});
const same = ({ spec }) => ({ spec });
export const Database = defineKind({
  group: '${group}',
  kind: 'Database',
  versions: {
    v1alpha1: { spec, toStorage: same, fromStorage: same },
    v1beta1: { spec, toStorage: same, fromStorage: same },
    v1: { spec, storage: true },
  },
});
export default [Database.crd];
`;
const BREAKING = RELEASED.replace('max(9)', 'max(5)')
  .replace('engine: z.string()', `engine: field.rule(z.string(), "self != 'mysql'")`)
  .replace(/ *note:.*/, '')
  .replace(/ *v1alpha1:.*/, '');

const cwd = useFolders()({
  'released.ts': RELEASED,
  'breaking.ts': BREAKING,
  'compatible.ts': RELEASED.replace('max(9)', 'max(99)').replace('note:', 'more: z.string().optional(), note:'),
});
linkWorkspace(cwd);
linkLibraries(cwd, 'zod');

const spec = (...args) => perkind(['spec', ...args, '--kubeconfig', t.access.kubeconfig], { cwd });
const diff = (older, newer) => spec('diff', older, newer, '--fail-on-breaking');

async function expectBreaking(older) {
  const { code, stdout } = await diff(older, 'breaking.ts');
  for (const change of [
    'v1: field spec.replicas tightened (maximum 9 to 5)',
    `v1: field spec.engine tightened (new CEL rule "self != 'mysql'")`,
    'v1: field spec.note removed',
    'version v1alpha1 removed',
  ])
    expect(stdout).toContain(`BREAKING  ${change}`);
  expect(code).toBe(1);
}

const render = async (format) =>
  (await succeeding(perkind(['render', '-f', 'released.ts', '-o', format], { cwd }))).stdout;

test('a module is compared with an older one, and with the YAML that was made from that', async () => {
  await expectBreaking('released.ts');
  writeFiles(cwd, { 'released.yaml': await render('yaml') });
  expect(await diff('released.yaml', 'compatible.ts')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('v1: field spec.more added'),
  });
});

test("against a cluster, other groups and the address of the operator's webhook are no change", async () => {
  const [crd] = JSON.parse(await render('json')).items;
  crd.spec.conversion.webhook.clientConfig = { service: { name: 'operator', namespace: t.namespace, path: '/x' } };
  await t.api(CustomResourceDefinition).ensure(crd, { wait: true });
  onTestFinished(() => void t.kubectl(['delete', 'crd', crd.metadata.name]));
  expect(await diff('cluster', 'released.ts')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^No changes/) });
  await expectBreaking('cluster');
});
