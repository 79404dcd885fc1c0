import { ConfigMap } from '@perkind/config-map';
import { KindNotServedError } from '@perkind/core';
import { controller, createMonitor } from '@perkind/core/controller';
import { beforeEach, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { crdOf } from '../../support/objects.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const w = useWidgets(t);
const proxy = useProxy(t);

let monitor, cluster, logs, Gadget, crd;
beforeEach(async () => {
  [monitor, cluster, logs] = [await createMonitor(), await proxy.connect(), []];
  crd = crdOf('Gadget', `${unique('g')}.example`);
  Gadget = { ...w.Widget, group: crd.spec.group, kind: 'Gadget', plural: 'gadgets', subresources: [] };
  await t.api(w.Widget).ensure(w.widget('a'));
});
const run = (options) => start(cluster, w.Widget, { monitor, log: (entry) => logs.push(entry), ...options });
const aboutGadgets = () => logs.map(({ message }) => message).filter((message) => message.includes('Gadget'));
const gadget = (name) => ({ metadata: { name }, spec: {} });

test('an absent kind of children holds up nothing, is picked up when it comes, and may go and come again', async () => {
  const served = [];
  await t.api(w.Widget).ensure(w.widget('a', { map: 'first' }));
  run({
    owns: [ConfigMap, { kind: Gadget, optional: true }],
    async reconcile({ spec }, context) {
      served.push(context.isServed(Gadget));
      await context.ensure(ConfigMap, { metadata: { name: spec.map } });
      if (context.isServed(Gadget)) await context.ensure(Gadget, gadget('a'));
      await context.prune();
    },
  });
  await monitor.settled();
  await t.api(w.Widget).ensure(w.widget('a', { map: 'second' }));
  await monitor.settled();
  expect([served.includes(true), monitor.isReady(), t.stored('configmap', 'first')]).toEqual([false, true, undefined]);
  expect(logs.filter(({ level }) => level !== 'info')).toEqual([]);
  expect(aboutGadgets()).toEqual([expect.stringMatching(/optional kind Gadget \(g-.*\/v1\) is not served/)]);

  t.install(crd);
  // With no `settled`, which has the watch look at once.
  await expect.poll(() => t.api(Gadget).find({ name: 'a' })).toBeDefined();
  t.kubectl(['delete', 'crd', crd.metadata.name]);
  await monitor.settled();
  expect([served.at(-1), monitor.isReady()]).toEqual([false, true]);

  t.install(crd);
  await monitor.settled();
  expect(t.stored(crd.metadata.name, 'a').metadata.ownerReferences).toMatchObject([{ name: 'a' }]);
  expect(aboutGadgets().filter((message) => message.includes('optional kind'))).toHaveLength(4);
  expect(proxy.requests.join()).not.toContain('customresourcedefinitions');
});

test('while it is absent, reads find nothing and ensure fails, with no request; then every object is reconciled', async () => {
  const other = unique('other');
  const Gizmo = { ...Gadget, kind: 'Gizmo', plural: 'gizmos' };
  const seen = [];
  const { passes } = run({
    namespaces: [t.namespace, other],
    reads: [{ kind: Gadget, optional: true }],
    watches: [{ kind: Gizmo, optional: true, labelSelector: 'some', map: () => [] }],
    async reconcile(_, context) {
      const before = proxy.requests.length;
      const ref = { name: 'a' };
      for (const kind of [Gadget, Gizmo]) seen.push(await context.get(kind, ref), await context.list(kind));
      seen.push((await context.track(Gadget, ref))?.metadata.name);
      if (context.isServed(Gadget)) return;
      seen.push(await rejectionOf(context.ensure(Gadget, gadget('a'))), proxy.requests.length - before);
    },
  });
  await expect.poll(() => passes).toEqual(['a']);
  expect(seen).toEqual([undefined, [], undefined, [], undefined, expect.any(KindNotServedError), 0]);
  expect(seen.at(-2).message).toContain('context.isServed');
  expect(aboutGadgets()).toHaveLength(1);

  t.install(crd);
  await monitor.settled();
  expect(passes).toEqual(['a', 'a']);
  await t.api(Gadget).ensure(gadget('a'));
  await monitor.settled();
  expect(seen.at(-1)).toBe('a');
});

test('a reconcile that was told that it is absent prunes none of its children, if it comes meanwhile', async () => {
  const setServed = (value) =>
    t.kubectl([
      'patch',
      'crd',
      crd.metadata.name,
      '--type=json',
      '-p',
      JSON.stringify([{ op: 'replace', path: '/spec/versions/0/served', value }]),
    ]);
  t.install(crd);
  const pruned = [];
  const options = {
    owns: [{ kind: Gadget, optional: true }],
    async reconcile(_, context) {
      if (context.isServed(Gadget)) await context.ensure(Gadget, gadget('a'));
      else setServed(true);
      await expect.poll(() => context.isServed(Gadget)).toBe(true);
      pruned.push(...(await context.prune()));
    },
  };
  const first = run(options);
  await monitor.settled();
  await first.stop();
  const { uid } = t.stored(crd.metadata.name, 'a').metadata;
  setServed(false);
  await expect.poll(() => rejectionOf(t.api(Gadget).find({ name: 'a' }))).toBeInstanceOf(KindNotServedError);

  const { passes } = run(options);
  await monitor.settled();
  expect([pruned, passes.length, t.stored(crd.metadata.name, 'a').metadata.uid]).toEqual([[], 2, uid]);
});

test('each further look for it is one request', async () => {
  const { passes } = run({ owns: [{ kind: Gadget, optional: true }] });
  await expect.poll(() => passes).toEqual(['a']);
  proxy.reset();
  const looks = () => proxy.requests.filter((line) => line.includes('/gadgets'));
  await expect.poll(() => looks().length).toBeGreaterThan(1);
  expect(proxy.requests.filter((line) => !line.includes('watch=true'))).toEqual(looks());
});

test('a refusal while it is absent is logged, and does not end the looking', async () => {
  const { passes } = run({ owns: [{ kind: Gadget, optional: true }] });
  await monitor.settled();
  proxy.on(/gadgets/, answerWith(403, { ...statusOf(403, 'cannot list gadgets'), reason: 'Forbidden' }));
  await expect.poll(aboutGadgets, { timeout: 10_000 }).toContain('The watch of Gadget failed');
  t.install(crd);
  await monitor.settled();
  expect([passes, monitor.isReady()]).toEqual([['a', 'a'], true]);
});

test('for a kind that is not optional, the log says what it waits for, and names the option', async () => {
  const { passes } = run({ owns: [Gadget] });
  await expect.poll(aboutGadgets).toEqual([expect.stringMatching(/Gadget waits for its definition.*optional: true/)]);
  expect([passes, monitor.isReady()]).toEqual([[], false]);
});

test('to track an absent kind that is not optional fails at once, and is tried again when it comes', async () => {
  run({
    reads: [Gadget],
    backoff: { initial: 600_000 },
    reconcile: async (_, context) => void (await context.track(Gadget, { name: 'a' })),
  });
  await expect(monitor.settled()).rejects.toThrow(/does not serve Gadget.*optional: true/);
  t.install(crd);
  await monitor.settled();
});

test('isServed is only for optional kinds, and bad entries are refused', async () => {
  run({ backoff: { initial: 600_000 }, reconcile: (_, context) => void context.isServed(ConfigMap) });
  await expect(monitor.settled()).rejects.toThrow('ConfigMap is not optional');
  const declare = (options) => () => controller(w.Widget, { reconcile() {}, ...options });
  expect(declare({ reads: [{ kind: Gadget, optinal: true }] })).toThrow('did you mean "optional"');
  expect(declare({ owns: [{ kind: Gadget, optional: 'yes' }] })).toThrow('optional must be one of true, false');
});
