import { readManifests } from '@perkind/core';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { hasShared, shared } from '../support/files.ts';
import { configMap, crdOf, deployment, FREE_FORM, objectOf } from '../support/objects.ts';

const t = useSharedCluster();
const secret = (name) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData: { password: 'made-up' },
});
const namesOf = ({ results }) => results.map(({ name }) => name);

test('every reference of a pod, an Ingress, an account and a Role follows the hash, and nothing else does', async () => {
  const pod = (map, secret) => ({
    imagePullSecrets: [{ name: secret }, { name: 'other' }],
    volumes: [
      { name: 'web', configMap: { name: map } },
      { name: 'b', secret: { secretName: secret } },
      { name: 'c', projected: { sources: [{ configMap: { name: map } }, { secret: { name: secret } }] } },
      {
        name: 'd',
        csi: { driver: 'web', nodePublishSecretRef: { name: secret }, volumeAttributes: { secretName: 'web' } },
      },
      { name: 'e', persistentVolumeClaim: { claimName: 'web' } },
    ],
    containers: [
      {
        name: 'web',
        image: 'web',
        envFrom: [{ configMapRef: { name: map } }, { secretRef: { name: secret } }],
        env: [
          { name: 'A', valueFrom: { configMapKeyRef: { name: map, key: 'key' } } },
          { name: 'B', valueFrom: { secretKeyRef: { name: secret, key: 'password' } } },
          { name: 'web', value: 'web' },
        ],
      },
    ],
  });
  const named = (apiVersion, kind, content) => ({ apiVersion, kind, metadata: { name: 'web' }, ...content });
  const rule = (resources, ...resourceNames) => ({ apiGroups: [''], verbs: ['get'], resources, resourceNames });
  const backend = { service: { name: 'web', port: { number: 80 } } };
  const objects = [
    configMap('web', { key: 'web', secretName: 'web' }),
    secret('web'),
    deployment('web', {}, pod('web', 'web')),
    named('networking.k8s.io/v1', 'Ingress', { spec: { defaultBackend: backend, tls: [{ secretName: 'web' }] } }),
    named('v1', 'ServiceAccount', { secrets: [{ name: 'web' }] }),
    named('rbac.authorization.k8s.io/v1', 'Role', {
      rules: [rule(['secrets', 'pods'], 'web'), rule(['configmaps'], 'web')],
    }),
  ];
  const before = structuredClone(objects);
  const [map, hashed] = namesOf(await t.cluster.ensureAll(objects, { appendHash: true }));

  expect(objects).toEqual(before);
  expect([map, hashed]).toEqual([expect.stringMatching(/^web-\w{10}$/), expect.stringMatching(/^web-\w{10}$/)]);
  expect(t.stored('configmap', map).data).toEqual(objects[0].data);
  expect(t.stored('deployment', 'web').spec.template.spec).toMatchObject(pod(map, hashed));
  expect(t.stored('ingress', 'web').spec).toEqual({ defaultBackend: backend, tls: [{ secretName: hashed }] });
  expect(t.stored('serviceaccount', 'web').secrets).toEqual([{ name: hashed }]);
  expect(t.stored('role', 'web').rules).toEqual([rule(['secrets', 'pods'], hashed, 'web'), rule(['configmaps'], map)]);
  expect((await t.cluster.ensureAll(objects, { appendHash: true })).changed).toBe(false);
});

test("the annotation hashes one object; a custom resource's schema says what names it", async () => {
  const group = `${unique('hash')}.example.com`;
  const text = { type: 'string' };
  const typed = objectOf({ kind: { ...text, default: 'Secret' }, name: text, namespace: text });
  const schema = objectOf({
    refs: { type: 'array', items: typed },
    secretStoreRef: objectOf({ name: text }),
    free: FREE_FORM,
  });
  const spec = (name) => ({
    refs: [{ name }, { name: 'login', kind: 'Service' }, { name: 'login', namespace: 'elsewhere' }],
    secretStoreRef: { name: 'login' },
    free: { secretName: 'login' },
  });
  const login = secret('login');
  login.metadata.annotations = { 'perkind.dev/append-hash': 'true' };
  const metadata = { name: 'one', annotations: { 'config.kubernetes.io/depends-on': '/Secret/login' } };
  const objects = [
    login,
    configMap('plain'),
    crdOf('Site', group, schema),
    { apiVersion: `${group}/v1`, kind: 'Site', metadata, spec: spec('login') },
  ];

  const [hashed, plain] = namesOf(await t.cluster.ensureAll(objects));
  expect([plain, t.stored('secret', hashed).metadata.annotations]).toEqual(['plain', undefined]);
  expect(t.stored(`sites.${group}`, 'one').spec).toMatchObject(spec(hashed));
  await t.cluster.removeAll([login]);
  expect(t.stored('secret', hashed)).toBeUndefined();
});

test.runIf(hasShared)("a ServiceMonitor's key selectors follow the hash, by the key that they select", async () => {
  const crd = (await readManifests(shared('corpus/crds'), { recursive: true })).find(
    ({ spec }) => spec?.names?.kind === 'ServiceMonitor',
  );
  const endpoint = (map, secret) => ({
    basicAuth: { password: { name: secret, key: 'password' } },
    tlsConfig: { ca: { configMap: { name: map, key: 'key' } } },
  });
  const spec = { selector: {}, endpoints: [endpoint('scrape', 'scrape')] };
  const monitor = {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'ServiceMonitor',
    metadata: { name: 'scrape' },
    spec,
  };
  const objects = [configMap('scrape'), secret('scrape'), crd, monitor];
  const [map, hashed] = namesOf(await t.cluster.ensureAll(objects, { appendHash: true }));
  expect(t.stored('servicemonitor', 'scrape').spec.endpoints).toMatchObject([endpoint(map, hashed)]);
});
