import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unique, useOwnCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { podSpec } from '../../support/objects.ts';
import { kindFile, linked, older, operatorFile, prefixFile, processesIn, startDev } from './project.ts';

// Its own, as a CRD whose conversion webhook is down would hold up a garbage collector.
const t = useOwnCluster({ controllers: false });
const folderWith = useFolders();
const WAITING = 'The operator is not running. Waiting for a change';
const OTHERS =
  'mutatingwebhookconfigurations,validatingwebhookconfigurations,secrets,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings,namespaces';

const put = (...items) =>
  t.kubectl(['apply', '--server-side', '--namespace=', '-f', '-'], { apiVersion: 'v1', kind: 'List', items });
const versionsOfOthers = () => t.kubectl(['get', OTHERS, '-A', '-o', 'jsonpath={.items[*].metadata.resourceVersion}']);

function project(kind = {}) {
  const name = unique('notes');
  const group = `${name}.example.com`;
  const options = 'lease: { retryPeriod: 100 }';
  const files = {
    'operator.ts': operatorFile(name, { options }),
    'kind.ts': kindFile(group, kind),
    'prefix.ts': prefixFile('dev:'),
  };
  const folder = linked(folderWith(files));
  const spec = (holderIdentity) => ({
    holderIdentity,
    leaseDurationSeconds: 600,
    renewTime: new Date().toISOString().replace('Z', '000Z'),
  });
  return {
    name,
    group,
    folder,
    crd: () => t.stored('crd', `notes.${group}`),
    holder: (namespace) => t.stored('lease', name, '-n', namespace).spec.holderIdentity,
    lease: (namespace, holder) => ({
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: { name, namespace },
      spec: spec(holder),
    }),
    note: {
      apiVersion: `${group}/v2`,
      kind: 'Note',
      metadata: { name, namespace: t.namespace },
      spec: { text: ' hello ' },
    },
    objects: async (options) => (await import(join(folder, 'operator.ts'))).default.objects(options),
    start: (...args) => startDev(folder, ['--context', 'test', ...args], { KUBECONFIG: t.access.kubeconfig }),
  };
}

test('it installs only CRDs, extends them, and refuses what breaks', async () => {
  const versions = older('v1');
  const { name, group, folder, crd, holder, lease, note, start } = project({ versions });
  const before = versionsOfOthers();
  const dev = start();
  const said = await dev.prints('Started', 'The CRD is left without v1');
  expect(said).toContain(`mutating notes.${group}.${name}`);
  expect(said).toContain(`the conversion webhook of notes.${group}, so it is not in effect`);
  expect(crd().spec).toMatchObject({ conversion: { strategy: 'None' }, versions: [{ name: 'v2' }] });
  put(note);
  await expect.poll(() => t.stored('configmap', name)?.data).toEqual({ text: 'dev: hello ' });

  dev.save('kind.ts', kindFile(group, { versions, spec: 'size: z.int32().optional()' }));
  await dev.prints(`notes.${group} configured`, 'Started');
  const extended = crd();
  expect(extended.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties).toHaveProperty('size');

  dev.save('kind.ts', kindFile(group, { versions }));
  await dev.prints('BREAKING  v2: field spec.size removed', WAITING);
  dev.save('kind.ts', kindFile(group, { versions, spec: 'size: z.int32().optional()', options: "plural: 'memos'," }));
  await dev.prints('plural renamed', WAITING);
  expect(crd()).toEqual(extended);
  expect(t.stored('crd', `memos.${group}`)).toBeUndefined();

  // A copy that is deployed meanwhile has its Lease in another namespace.
  dev.save('kind.ts', kindFile(group, { versions, spec: 'size: z.int32().optional()' }));
  await dev.prints('Started');
  expect(holder('default')).not.toBe('');
  put(lease(t.namespace, 'deployed-pod'));
  await dev.prints('Stopped', 'Waiting for deployed-pod');
  expect(holder('default')).toBe('');

  expect(await dev.end('SIGINT')).toBe(0);
  expect(processesIn(folder)).toEqual([]);
  expect(versionsOfOthers()).toBe(before);
});

test('beside a deployed copy, it keeps the conversion webhook and waits for the Lease', async () => {
  const { name, group, folder, crd, holder, lease, objects, start } = project({ versions: older('v1') });
  const namespace = `${name}-system`;
  put(...(await objects()), lease(namespace, 'deployed-pod'));
  const caBundle = readFileSync(t.access.certificateAuthority, 'base64');
  const trust = { spec: { conversion: { webhook: { clientConfig: { caBundle } } } } };
  t.kubectl(['patch', 'crd', `notes.${group}`, '--type=merge', '-p', JSON.stringify(trust)]);
  const [deployed, before] = [crd(), versionsOfOthers()];

  put(lease(t.namespace, 'killed-earlier'));
  const elsewhere = start('-n', t.namespace);
  await elsewhere.prints(`The operator ${name} is in ${namespace}`, WAITING);
  expect(await elsewhere.end('SIGTERM')).toBe(0);
  put(lease(t.namespace, ''));

  const dev = start();
  expect(await dev.prints('Waiting for deployed-pod')).toContain(`the Lease ${namespace}/${name}`);
  expect(crd()).toEqual(deployed);

  dev.save(
    'kind.ts',
    kindFile(group, { versions: older('v1') + older('v1beta1'), spec: 'size: z.int32().optional()' }),
  );
  const said = await dev.prints('configured', 'The CRD is left without v1beta1', 'Waiting for deployed-pod');
  expect(said).not.toContain('Started');
  expect(crd().spec.conversion).toEqual(deployed.spec.conversion);
  expect(
    crd()
      .spec.versions.map((version) => version.name)
      .sort(),
  ).toEqual(['v1', 'v2']);

  put(lease(namespace, ''));
  await dev.prints('Leading', 'Started');

  const extended = crd();
  dev.save('kind.ts', kindFile(group, { spec: 'size: z.int32().optional()' }));
  await dev.prints('version v1 removed', 'conversion.strategy', WAITING);
  t.kubectl(['annotate', 'crd', `notes.${group}`, 'meta.helm.sh/release-name=shop']);
  const grown = 'size: z.int32().optional(), more: z.string().optional()';
  dev.save('kind.ts', kindFile(group, { versions: older('v1'), spec: grown }));
  await dev.prints('is managed by a Helm release (meta.helm.sh/release-name: shop)', WAITING);
  expect(crd().spec).toEqual(extended.spec);

  // Unchanged, a managed CRD is no obstacle. A closed terminal gives the Lease back.
  dev.save('kind.ts', kindFile(group, { versions: older('v1'), spec: 'size: z.int32().optional()' }));
  await dev.prints('Started');
  expect(await dev.end('SIGHUP')).toBe(0);
  expect(holder(namespace)).toBe('');
  expect(processesIn(folder)).toEqual([]);
  expect(versionsOfOthers()).toBe(before);
});

test('it does not start beside a pod that holds no election', async () => {
  const { name, crd, objects, start } = project();
  const { namespace } = t;
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'old', namespace },
    spec: podSpec({ serviceAccountName: name }),
  };
  put(...(await objects({ namespace })).filter(({ kind }) => /Account|Role/.test(kind)), pod);
  const running = JSON.stringify({ status: { phase: 'Running' } });
  t.kubectl(['patch', 'pod', 'old', '-n', namespace, '--subresource=status', '--type=merge', '-p', running]);
  await start().prints(`The pod ${namespace}/old runs this operator, but does not take the Lease`, WAITING);
  expect(crd()).toBeUndefined();
});

test('nothing is written if the server refuses one CRD, or if the user cannot look for a deployed copy', async () => {
  const { name, group, folder, crd, start } = project();
  const as = unique('developer');
  const config = JSON.parse(readFileSync(t.access.kubeconfig, 'utf8'));
  config.users[0].user.as = as;
  writeFileSync(join(folder, 'limited'), JSON.stringify(config));
  t.kubectl(['create', 'clusterrole', as, '--verb=get,list,create', '--resource=customresourcedefinitions']);
  t.kubectl(['create', 'clusterrolebinding', as, `--clusterrole=${as}`, `--user=${as}`]);
  await expect.poll(() => t.tryKubectl(['auth', 'can-i', 'list', 'crd', `--as=${as}`]).status).toBe(0);

  const dev = start('--kubeconfig', 'limited');
  await dev.prints('You may not look in all namespaces', WAITING);
  const after = "import { defineKind, field } from '@perkind/core/crd'; import { z } from 'zod';";
  const versions = "{ v1: { spec: z.object({ text: field.rule(z.string(), 'self.nonsense()') }) } }";
  const options = `kinds: [Note, defineKind({ group: '${group}', kind: 'Bad', versions: ${versions} })]`;
  dev.save('operator.ts', operatorFile(name, { options, after }));
  await dev.prints('nonsense', 'compilation failed', WAITING);
  expect(crd()).toBeUndefined();
});
