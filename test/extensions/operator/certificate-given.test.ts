import { inspect } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { certificateObjects } from '../../../packages/core/src/extensions/operator/certificates/objects.ts';
import { issueCertificate } from '../../support/certificates.ts';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { base64, certificatesIn, useCertificates } from './certificates.ts';

const harness = useSharedCluster();
const setUp = useCertificates(harness);
const folderWith = useFolders();
afterEach(() => void vi.restoreAllMocks());

const issue = (options) => issueCertificate(folderWith(), unique('certificate'), options);
const server = (signer, more) => issue({ signer, names: 'DNS:*.system.svc,IP:127.0.0.1', ...more });
const pairOf = ({ chain, cert, key }) => ({ cert: chain || String(cert), key: String(key) });

/** As cert-manager writes it. */
function fill(hooks, certificate, authority) {
  const { cert, key } = pairOf(certificate);
  return harness.cluster.ensureAll([
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: hooks.secretName },
      type: 'kubernetes.io/tls',
      data: { 'tls.crt': base64(cert), 'tls.key': base64(key), 'ca.crt': base64(authority?.cert ?? '') },
    },
  ]);
}

function expectBundles(hooks, ...authorities) {
  const expected = authorities.map(({ cert }) => certificatesIn(cert)[0].subject);
  const subjects = () => hooks.bundles().map((bundle) => bundle.map(({ subject }) => subject));
  return expect.poll(subjects).toEqual([expected, expected, expected]);
}

test('a TLS Secret is waited for, only read, and followed through a renewal and a change of authority', async () => {
  const hooks = await setUp({ options: { secret: unique('tls') } });
  expect(hooks.needs.objects).toEqual([]);
  expect(hooks.needs.namespacedRules[0].verbs).toEqual(['get', 'list', 'watch']);
  const replica = await hooks.launch();
  await expect.poll(replica.problems).toEqual([expect.stringMatching(/Secret .*tls-\w+: does not exist/)]);

  const [root, newRoot] = [issue(), issue()];
  const [first, renewed, moved] = [server(issue({ signer: root })), server(root), server(newRoot)];
  await fill(hooks, first, root);
  await replica.started;
  await expectBundles(hooks, root);
  await fill(hooks, renewed, root);
  await expect.poll(() => replica.pairs).toEqual([first, renewed].map(pairOf));

  await fill(hooks, moved, newRoot);
  await expectBundles(hooks, root, newRoot);
  expect(replica.pairs).toHaveLength(2);

  // Each look lets more time pass than the wait takes, and a change to the Secret wakes the replica.
  const realNow = performance.now.bind(performance);
  let passed = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => realNow() + passed);
  const pairsLater = () => {
    harness.kubectl(['annotate', '--overwrite', 'secret', hooks.secretName, `passed=${(passed += 121_000)}`]);
    return replica.pairs;
  };
  await expect.poll(pairsLater).toEqual([first, renewed, moved].map(pairOf));
});

test('a Secret that cannot be served is explained, and the last good one is served meanwhile', async () => {
  const hooks = await setUp({ options: { secret: unique('tls') }, install: () => [] });
  const root = issue();
  const good = server(root);
  await fill(hooks, good, root);
  const running = await hooks.start();
  for (const [certificate, authority, problem] of [
    [{ ...good, chain: 'text' }, root, 'tls.crt holds no certificate'],
    [{ ...good, chain: good.chain + good.chain.replace('MII', 'AAA') }, root, 'tls.crt and tls.key cannot be served'],
    [{ ...good, key: root.key }, root, 'tls.key is not the unencrypted key of the certificate'],
    [server(root, { names: 'IP:127.0.0.1' }), root, 'tls.crt is not valid for hooks.system.svc.'],
    [good, undefined, 'ca.crt must hold the authority'],
    [good, issue(), 'ca.crt must hold the authority'],
    [server(root, { isExpired: true }), root, 'tls.crt expired at'],
  ]) {
    await fill(hooks, certificate, authority);
    const error = await rejectionOf((await hooks.launch()).started);
    expect(error.message).toContain(`Secret ${harness.namespace}/${hooks.secretName}: ${problem}`);
    await expect.poll(running.problems).toContain(error.message);
  }
  expect(running.pairs).toEqual([pairOf(good)]);
  expect(inspect(running.logs, { depth: 9 })).not.toContain('PRIVATE');
});

test('a certificate that has signed itself needs no ca.crt, and one that never comes fails the start', async () => {
  const hooks = await setUp({ options: { secret: unique('tls') } });
  await expect((await hooks.launch({ startTimeout: 0 })).started).rejects.toThrow('does not exist. Create it');
  const certificate = server();
  await fill(hooks, certificate);
  await hooks.start();
  await expectBundles(hooks, certificate);
});

test('injection can be left to cert-manager, and a replica follows it at once if it replaces the authority', async () => {
  const hooks = await setUp({ options: { secret: unique('tls'), certManager: 'serving' } });
  expect(hooks.needs.annotations).toEqual({ 'cert-manager.io/inject-ca-from': `${harness.namespace}/serving` });
  expect(hooks.needs.clusterRules.flatMap(({ verbs }) => verbs)).not.toContain('patch');
  function injectAsCertManager({ cert }) {
    const objects = structuredClone(hooks.objects);
    for (const { webhooks, spec } of objects)
      (webhooks?.[0] ?? spec.conversion.webhook).clientConfig.caBundle = base64(cert);
    return harness.cluster.ensureAll(objects);
  }
  const [root, newRoot] = [issue(), issue()];
  const [first, moved] = [server(root), server(newRoot)];
  await fill(hooks, first, root);
  const replica = await hooks.launch();
  await expect.poll(replica.problems).toContainEqual(expect.stringContaining("Check that cert-manager's cainjector"));
  await injectAsCertManager(root);
  await replica.started;

  await fill(hooks, moved, newRoot);
  await injectAsCertManager(newRoot);
  await expect.poll(() => replica.pairs).toEqual([first, moved].map(pairOf));
  expect(replica.writes()).toEqual([]);
});

test.for([
  ...[0, -1, 365, NaN, Infinity, 1e15, '90d', null].map((lifetime) => [{ lifetime }, 'from 10 seconds to 10 years']),
  [{ secret: '' }, 'secret must be the name of an object'],
  [{ secret: 'other/tls' }, "in the operator's namespace"],
  [{ secret: 'tls', lifetime: 60_000 }, 'lifetime cannot go with secret'],
  [{ certManager: 'serving' }, 'certManager needs secret'],
  [{ secrets: 'tls' }, 'did you mean "secret"'],
])('the options %o are refused', ([options, message]) => {
  expect(() => certificateObjects({ name: 'a', namespace: 'b', options, targets: [] })).toThrow(message);
});
