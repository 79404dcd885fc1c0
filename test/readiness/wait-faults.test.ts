import { Job } from '@perkind/job';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, podSpec } from '../support/objects.ts';
import { passOn } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

/** Ensures a Job with a TTL of 0, whose wait gets its first look only once the Job is gone. */
async function ensureAndMiss(spec, meanwhile) {
  const name = unique('chore');
  proxy.on(new RegExp(`^GET .*/${name}$`), passOn);
  proxy.on(new RegExp(`^GET .*/${name}$`), async (exchange) => {
    meanwhile?.(name);
    await t.api(Job).waitFor({ name }, { for: 'deleted' });
    await passOn(exchange);
  });
  const template = { spec: podSpec({ restartPolicy: 'Never' }) };
  const job = { metadata: { name }, spec: { ttlSecondsAfterFinished: 0, template, ...spec } };
  return (await proxy.connect()).api(Job).ensure(job, { wait: true });
}

test('a Job that completed and was cleaned up before the first look has succeeded', async () => {
  const { object } = await ensureAndMiss({ completions: 0 });
  expect(object.status.conditions).toContainEqual(expect.objectContaining({ type: 'Complete' }));
});

test('one that failed and was cleaned up has failed', async () => {
  await expect(ensureAndMiss({ activeDeadlineSeconds: 1 })).rejects.toThrow('DeadlineExceeded');
});

test('so has one that someone deleted', async () => {
  await expect(ensureAndMiss({}, (name) => t.kubectl(['delete', 'job', name]))).rejects.toThrow('deleted meanwhile');
});

test('the timeout of a wait covers the reading of a schema', async () => {
  proxy.on(/openapi/, () => {}, Infinity);
  const waiting = (await proxy.connect()).ensureAll([configMap('plain')], {
    wait: { condition: 'Ready', timeout: 100 },
  });
  expect((await rejectionOf(waiting)).cause.reason).toBe('timeout');
});
