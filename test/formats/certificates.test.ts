import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keepCertificate } from '../../packages/core/src/extensions/operator/certificates/keep.ts';
import { useSharedCluster } from '../support/cluster.ts';

const t = useSharedCluster();

/** A Secret of format 1, whose keys were made for this test and are trusted nowhere. Never regenerated. */
const secret = JSON.parse(readFileSync(join(import.meta.dirname, 'certificates-1/secret.json'), 'utf8'));
const [{ issuedAt, hosts, server }] = JSON.parse(atob(secret.data['certificates.json'])).generations;

test('a certificate that was stored in format 1 is served, and its Secret is left as it is', async () => {
  vi.setSystemTime(Date.parse(issuedAt) + 60_000);
  onTestFinished(() => vi.useRealTimers());
  t.kubectl(['create', '-f', '-'], { ...secret, metadata: { ...secret.metadata, namespace: t.namespace } });

  const served = [];
  const stopping = new AbortController();
  const { done } = await keepCertificate(t.cluster, {
    name: 'hooks',
    namespace: t.namespace,
    hosts,
    targets: [],
    onKeyPair: (pair) => served.push(pair),
    log() {},
    signal: stopping.signal,
  });
  stopping.abort();
  await done;

  expect(served).toEqual([server]);
  expect(JSON.parse(t.kubectl(['get', 'secret', secret.metadata.name, '-o=json'])).data).toEqual(secret.data);
});
