import { randomBytes } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { newApp } from './apps.ts';

const t = useSharedCluster();
const noise = (shop, count) =>
  Array.from({ length: count }, (_, n) => configMap(shop.own(n), { noise: randomBytes(125_000).toString('hex') }));

/** Unlike the time of day, it does not depend on what else the machine does. */
function cpuTime() {
  const { user, system } = process.threadCpuUsage();
  return user + system;
}

test('the event loop turns while a revision is packed', async () => {
  const shop = newApp(t.cluster);
  const objects = noise(shop, 48);
  let before = cpuTime();
  gzipSync(JSON.stringify(objects));
  const packing = cpuTime() - before;

  let longest = 0;
  before = cpuTime();
  const ticking = setInterval(() => {
    longest = Math.max(longest, cpuTime() - before);
    before = cpuTime();
  });
  onTestFinished(() => clearInterval(ticking));
  await shop.deploy(objects);
  expect(longest).toBeLessThan(packing / 2);
});

test('a deploy that is rolled back holds the text of each revision once', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  function heapUsed() {
    collect();
    return process.memoryUsage().heapUsed;
  }
  const shop = newApp(t.cluster);
  await shop.deploy(noise(shop, 24));
  const next = [...noise(shop, 24), deployment(shop.own('web'), { replicas: -1 })];
  const before = heapUsed();
  const error = await rejectionOf(shop.deploy(next, { rollbackOnFailure: true }));
  // The results have the state before and after each of two writes. One of those is what the caller has already.
  expect((heapUsed() - before) / JSON.stringify(next).length).toBeLessThan(2.5);
  expect(error.message).toMatch(/Rolled back to revision 1/);
});
