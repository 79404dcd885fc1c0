import { runTask } from '@perkind/core';
import { beforeAll, expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { crdOf, FREE_FORM } from '../../support/objects.ts';

// Two CRDs stand in for OpenShift's project API. The refusal to create a Project is real RBAC.
const t = useSharedCluster();
const GROUP = 'project.openshift.io';
let cluster;

beforeAll(async () => {
  const crds = ['Project', 'ProjectRequest'].map((kind) => crdOf(kind, GROUP, undefined, { root: FREE_FORM }));
  t.install(...crds.map((crd) => ({ ...crd, spec: { ...crd.spec, scope: 'Cluster' } })));
  t.kubectl(['create', 'clusterrole', 'requester', '--verb=create', `--resource=projectrequests.${GROUP}`]);
  t.kubectl(['create', 'clusterrolebinding', 'requester', '--clusterrole=requester', '--user=requester']);
  while (t.tryKubectl(['auth', 'can-i', 'create', 'projectrequests', '--as=requester']).status !== 0);
  cluster = await t.connect({ impersonate: { user: 'requester' } });
});

test('a Project that may not be created is requested', async () => {
  const parameters = {
    kind: 'Project',
    api_version: `${GROUP}/v1`,
    name: 'shop',
    annotations: { 'openshift.io/display-name': 'Shop' },
  };
  expect((await runTask(parameters, { cluster, check: true })).changed).toBe(true);
  expect(t.stored('projectrequest', 'shop')).toBeUndefined();
  expect(await runTask(parameters, { cluster })).toMatchObject({ changed: true, method: 'create' });
  expect(t.stored('projectrequest', 'shop').displayName).toBe('Shop');
  // The name is taken now, by a project that this user cannot see.
  await expect(runTask(parameters, { cluster })).rejects.toThrow('is forbidden');
});
