import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { inspect } from 'node:util';
import { ForbiddenError } from '@perkind/core';
import { afterEach, expect, test, vi } from 'vitest';
import {
  issueAuthority,
  issueServerCertificate,
} from '../../../packages/core/src/extensions/operator/certificates/issue.ts';
import { rejectionOf, useSharedCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { passOn, resetBefore } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { base64, isSignedByOneOf, useCertificates, webhookOf } from './certificates.ts';

const harness = useSharedCluster();
const proxy = useProxy(harness);
const folderWith = useFolders();
const setUp = useCertificates(harness);
afterEach(() => void vi.restoreAllMocks());

const DAY = 24 * 3_600_000;
const KEY = 'certificates.json';
const throughProxy = () => ({
  connection: { kubeconfig: undefined, server: proxy.url, token: harness.access.token, retries: 0 },
});
const withoutSecret = (objects) => objects.filter(({ kind }) => kind !== 'Secret');
const contentOf = (hooks) => harness.stored('secret', hooks.secretName)?.data?.[KEY];
const generationsOf = (hooks) => JSON.parse(Buffer.from(contentOf(hooks), 'base64').toString()).generations;
const sizes = (hooks) => hooks.bundles().map((bundle) => bundle.length);
const patch = (kind, name, body) =>
  harness.kubectl([
    'patch',
    kind,
    name,
    `--type=${Array.isArray(body) ? 'json' : 'merge'}`,
    '-p',
    JSON.stringify(body),
  ]);

/** Runs a replica on a machine whose clock is that far ahead, and stops it. */
async function runAt(offset, hooks, more) {
  const realNow = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + offset);
  const replica = await hooks.start(more);
  await replica.stop();
  clock.mockRestore();
  return replica;
}

test('replicas that start at once share one certificate, and change nothing but each caBundle', async () => {
  const hooks = await setUp({ install: withoutSecret });
  const content = () => withoutSecret(hooks.stored()).map(({ spec, webhooks }) => spec ?? webhooks);
  const before = content();
  const replicas = await Promise.all([hooks.start(), hooks.start(), hooks.start()]);

  const [pair] = replicas[0].pairs;
  for (const { pairs, logs } of replicas) {
    expect(pairs).toEqual([pair]);
    expect(logs.filter(({ level }) => level !== 'info')).toEqual([]);
    expect(inspect(logs, { depth: 9 })).not.toContain('PRIVATE');
  }
  const certificate = new X509Certificate(pair.cert);
  expect(certificate.subjectAltName).toBe('DNS:hooks.system.svc, IP Address:127.0.0.1');
  expect(Math.round((certificate.validToDate.getTime() - Date.now()) / DAY)).toBe(365);
  expect(hooks.bundles().map((bundle) => bundle.length === 1 && isSignedByOneOf(pair, bundle))).toEqual([
    true,
    true,
    true,
  ]);
  expect(JSON.parse(JSON.stringify(content(), (key, value) => (key === 'caBundle' ? undefined : value)))).toEqual(
    before,
  );

  const restarted = await hooks.start();
  expect(restarted.pairs).toEqual([pair]);
  expect(restarted.writes()).toEqual([]);

  // While kubectl reads, any timer that is due has fired.
  const countAfterPause = async () => (await hooks.user.request('/version'), hooks.stored(), restarted.requests.length);
  await expect.poll(async () => (await countAfterPause()) - (await countAfterPause())).toBe(0);
});

test('a replica that is overtaken as it creates the Secret takes what the other has stored', async () => {
  const hooks = await setUp({ install: withoutSecret });
  let quicker;
  proxy.on(/^PATCH .*secrets/, async (exchange) => {
    quicker = await hooks.start();
    await quicker.stop();
    await passOn(exchange);
  });
  expect((await hooks.start(throughProxy())).pairs).toEqual(quicker.pairs);
});

test("the certificates pass OpenSSL's strict check of the standard", () => {
  const authority = issueAuthority({ notBefore: new Date(Date.now() - DAY), notAfter: new Date('2060-01-01') });
  const cwd = folderWith({ 'ca.crt': authority.cert, 'tls.crt': issueServerCertificate(authority, ['a.b.svc']).cert });
  const args = ['verify', '-x509_strict', '-purpose', 'sslserver', '-CAfile', 'ca.crt', 'tls.crt'];
  expect(execFileSync('openssl', args, { cwd, encoding: 'utf8' })).toBe('tls.crt: OK\n');
});

test('every right names its objects, so no other Secret can be read or created', async () => {
  const hooks = await setUp({ install: () => [] });
  for (const rule of [...hooks.needs.namespacedRules, ...hooks.needs.clusterRules]) {
    expect(rule.resourceNames).toHaveLength(1);
    expect(JSON.stringify(rule)).not.toContain('*');
  }
  const secrets = `/api/v1/namespaces/${harness.namespace}/secrets`;
  await expect(hooks.user.request(secrets)).rejects.toThrow(ForbiddenError);
  await expect(hooks.user.request(`${secrets}/other`)).rejects.toThrow(ForbiddenError);
  const other = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'other' } };
  await expect(hooks.user.request(secrets, { method: 'POST', body: other })).rejects.toThrow(ForbiddenError);
});

test('a start that lacks a right fails, and says which', async () => {
  const hooks = await setUp({ install: () => [] });
  const { started } = await hooks.launch({ targets: [{ kind: 'MutatingWebhookConfiguration', name: 'another' }] });
  await expect(started).rejects.toMatchObject({ id: 'forbidden', message: expect.stringContaining('another') });
});

test('a target is mended when it appears, is recreated, loses its caBundle or gains a webhook', async () => {
  const hooks = await setUp({ install: () => [] });
  const replica = await hooks.start();
  expect(withoutSecret(hooks.stored())).toEqual([]);

  const plain = { ...hooks.crd, spec: { ...hooks.crd.spec, conversion: { strategy: 'None' } } };
  await harness.cluster.ensureAll([plain, hooks.mutating]);
  await expect.poll(() => sizes(hooks)).toEqual([1]);
  expect(harness.stored('crd', plain.metadata.name).metadata.generation).toBe(1);

  await harness.cluster.ensureAll([hooks.crd, hooks.validating]);
  await expect.poll(() => sizes(hooks)).toEqual([1, 1, 1]);
  harness.kubectl(['replace', '--force', '-f', '-'], hooks.mutating);
  patch('crd', hooks.crd.metadata.name, { spec: { conversion: { webhook: { clientConfig: { caBundle: null } } } } });
  patch('validatingwebhookconfiguration', hooks.name, [
    { op: 'add', path: '/webhooks/0/clientConfig/caBundle', value: base64('\n') },
    { op: 'add', path: '/webhooks/0', value: webhookOf(hooks.group, 'more') },
  ]);
  await expect.poll(() => sizes(hooks)).toEqual([1, 1, 1, 1]);
  expect(replica.pairs).toHaveLength(1);
  expect(replica.problems()).toEqual([]);
});

test('a Secret that is deleted, emptied or damaged gets its certificates back', async () => {
  const hooks = await setUp();
  const replica = await hooks.start();
  const content = contentOf(hooks);
  const text = Buffer.from(content, 'base64').toString();
  const [generation] = generationsOf(hooks);
  const swapped = { ...generation, server: { ...generation.server, key: generation.authority.key } };
  const store = (damaged) => () => patch('secret', hooks.secretName, { data: { [KEY]: base64(damaged) } });
  for (const harm of [
    () => harness.kubectl(['delete', 'secret', hooks.secretName]),
    () => patch('secret', hooks.secretName, { data: null }),
    store(text.slice(0, -20)),
    store(JSON.stringify({ format: 1, generations: [swapped, null] })),
  ]) {
    harm();
    await expect.poll(() => contentOf(hooks)).toBe(content);
  }
  expect(replica.pairs).toHaveLength(1);
  expect(replica.logs.filter(({ level }) => level === 'warn')[0].message).toContain('lost its certificates');
  expect(inspect(replica.logs, { depth: 9 })).not.toContain('PRIVATE');
});

test("somebody else's Secret, and one of a newer format, are never written", async () => {
  const hooks = await setUp({ install: withoutSecret });
  harness.kubectl(['create', 'secret', 'generic', hooks.secretName, '--from-literal=password=theirs']);
  const refusal = async () => {
    const replica = await hooks.launch();
    const { message } = await rejectionOf(replica.started);
    expect(replica.writes()).toEqual([]);
    return message;
  };
  expect(await refusal()).toMatch(/Secret .*-certificates: is not this operator's.*certificate\.secret/);

  const { annotations } = hooks.needs.objects[0].metadata;
  patch('secret', hooks.secretName, { metadata: { annotations }, data: { [KEY]: base64('{"format":2}') } });
  expect(await refusal()).toContain('written by a newer release');
});

test('new hosts are added under the same authority, and replicas that want different ones agree', async () => {
  const hooks = await setUp();
  const old = await hooks.start();
  const upgraded = await hooks.start({ hosts: ['renamed.system.svc', '::1'] });
  await expect.poll(() => old.pairs.at(-1)).toEqual(upgraded.pairs[0]);
  expect(new X509Certificate(upgraded.pairs[0].cert).subjectAltName).toBe(
    'DNS:hooks.system.svc, IP Address:127.0.0.1, DNS:renamed.system.svc, IP Address:0:0:0:0:0:0:0:1',
  );
  expect(upgraded.writes()).toHaveLength(1);
  expect(sizes(hooks)).toEqual([1, 1, 1]);
});

test('replicas that renew at once make one authority, and serve the old one until it can have spread', async () => {
  const hooks = await setUp();
  const { pairs } = await runAt(-200 * DAY, hooks);
  const replicas = await Promise.all([hooks.start(), hooks.start()]);
  expect(generationsOf(hooks)).toHaveLength(2);
  expect(sizes(hooks)).toEqual([2, 2, 2]);
  for (const replica of replicas) expect(replica.pairs).toEqual(pairs);
});

test('a replica that is killed between the Secret and the targets leaves the rest to the next', async () => {
  const hooks = await setUp();
  const { pairs } = await runAt(-200 * DAY, hooks);
  const killed = await hooks.launch({ onKeyPair: () => void killed.stop() });
  await rejectionOf(killed.started);
  const renewed = generationsOf(hooks);
  expect([renewed.length, sizes(hooks)]).toEqual([2, [1, 1, 1]]);

  expect((await hooks.start()).pairs).toEqual(pairs);
  expect([generationsOf(hooks), sizes(hooks)]).toEqual([renewed, [2, 2, 2]]);
});

test('a start after everything has expired serves a new certificate at once, and drops the old authority', async () => {
  const hooks = await setUp();
  await runAt(-400 * DAY, hooks);
  const { pairs } = await hooks.start();
  expect(pairs).toHaveLength(1);
  expect(hooks.bundles().map((bundle) => bundle.length === 1 && isSignedByOneOf(pairs[0], bundle))).toEqual([
    true,
    true,
    true,
  ]);
});

test('a certificate from a replica whose clock is months ahead is valid now, and is kept', async () => {
  const hooks = await setUp();
  const { pairs } = await runAt(100 * DAY, hooks);
  expect(new X509Certificate(pairs[0].cert).validFromDate.getTime()).toBeLessThan(Date.now());
  const replica = await hooks.start();
  expect([replica.pairs, replica.writes()]).toEqual([pairs, []]);
});

test('a shorter lifetime takes effect without waiting for the longer one', async () => {
  const hooks = await setUp();
  await runAt(-2 * DAY, hooks);
  await hooks.start({ options: { lifetime: 3 * DAY } });
  const { validToDate } = new X509Certificate(generationsOf(hooks)[1].server.cert);
  expect(Math.round((validToDate.getTime() - Date.now()) / DAY)).toBe(3);
});

test('while the API server is away the certificate stays, and what was missed is mended afterwards', async () => {
  const hooks = await setUp();
  proxy.on(/./, resetBefore, Infinity);
  const replica = await hooks.launch(throughProxy());
  await expect.poll(replica.problems).not.toEqual([]);
  proxy.reset();
  await replica.started;
  const content = contentOf(hooks);

  proxy.on(/./, resetBefore, Infinity);
  proxy.cut();
  harness.kubectl(['delete', 'secret', hooks.secretName]);
  harness.kubectl(['replace', '--force', '-f', '-'], hooks.mutating);
  proxy.reset();
  await expect.poll(() => [contentOf(hooks), sizes(hooks)]).toEqual([content, [1, 1, 1]]);
  expect(replica.pairs).toHaveLength(1);
});

test('closing the connection ends it, with that error', async () => {
  const { cluster, started } = await (await setUp({ install: () => [] })).start();
  const { done } = await started;
  await cluster.close();
  await expect(done).rejects.toMatchObject({ id: 'connection-closed' });
});
