import { ConfigMap } from '@perkind/config-map';
import { createMonitor, TerminalError } from '@perkind/core/controller';
import { Namespace } from '@perkind/namespace';
import { Secret } from '@perkind/secret';
import { Secret as SnakeSecret } from '@perkind/secret/snake';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { Caches } from '../../../packages/core/src/extensions/controller/reconcile/caches.ts';
import { readSettings } from '../../../packages/core/src/extensions/controller/settings.ts';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { answerWith, passOn, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches, start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const w = useWidgets(t);
const proxy = useProxy(t);

let monitor, cluster, seen;
beforeEach(async () => {
  [monitor, cluster, seen] = [await createMonitor(), await proxy.connect(), []];
});

const putWidget = (name, spec) => t.api(w.Widget).ensure(w.widget(name, spec));
const putSecret = (name, text, namespace) =>
  t.api(Secret).ensure({ metadata: { name, namespace }, stringData: { text } });
const textOf = (secret) => (secret ? atob(secret.data.text) : 'none');
const fetches = () =>
  proxy.requests.filter((line) => /^GET .*\/secrets\//.test(line)).map((line) => line.split('/').at(-1));

async function following({ metadata, spec }, context) {
  seen.push(`${metadata.name} ${textOf(await context.track(Secret, { name: spec.login, namespace: spec.namespace }))}`);
}
const run = (options) => start(cluster, w.Widget, { monitor, reads: [Secret], reconcile: following, ...options });

/** What the reconciles have seen since the last call. */
async function news() {
  await monitor.settled();
  return seen.splice(0).sort();
}

test.each([
  ['its metadata', {}, ['login', 'login']],
  ['a cache that it has', { owns: [Secret] }, []],
  ['its metadata, beside a cache of some', { owns: [{ kind: Secret, labelSelector: 'x' }] }, ['login', 'login']],
])('an object is followed as it appears, changes and goes, through %s', async (_, options, fetched) => {
  await Promise.all([putWidget('a', { login: 'login' }), putWidget('b', { login: 'login' })]);
  await putWidget('c', { login: 'another' });
  run(options);
  expect(await news()).toEqual(['a none', 'b none', 'c none']);
  await putSecret('login', 'one');
  expect(await news()).toEqual(['a one', 'b one']);
  await Promise.all([putSecret('login', 'two'), putSecret('unrelated', 'x')]);
  expect(await news()).toEqual(['a two', 'b two']);
  t.kubectl(['delete', 'secret', 'login']);
  expect(await news()).toEqual(['a none', 'b none']);
  expect(fetches()).toEqual(fetched);
});

test('a reconcile that finds what it tracks unchanged makes no request, and gets a copy in its casing', async () => {
  await Promise.all([putWidget('a', {}), putSecret('login', 'one')]);
  const { passes } = run({
    resync: 20,
    async reconcile(_, context) {
      const login = await context.track(SnakeSecret, { name: 'login' });
      seen.push(`${login.api_version} ${textOf(login)}`);
      login.data.text = btoa('spoilt');
    },
  });
  await expect.poll(() => proxy.requests.join()).toMatch(/secrets\?[^,]*watch=true/);
  await expect.poll(() => passes.length).toBeGreaterThan(0);
  proxy.reset();
  const before = passes.length;
  await expect.poll(() => passes.length).toBeGreaterThan(before + 3);
  expect([proxy.requests, new Set(seen)]).toEqual([[], new Set(['v1 one'])]);
});

test('a kind is watched only once it is tracked, and of the others it keeps no more than the version', async () => {
  t.kubectl(['apply', '-f', '-'], {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'other' },
    stringData: { a: 'b' },
  });
  const caches = new Caches(cluster, w.Widget, readSettings(w.Widget, { reads: [Secret], reconcile() {} }));
  onTestFinished(() => caches.close());
  await caches.primary.synced();
  expect(proxy.requests.join()).not.toContain('secrets');

  const accepted = [];
  proxy.on(/secrets/, (exchange) => (accepted.push(exchange.request.headers.accept), passOn(exchange)), Infinity);
  const place = { name: 'login', namespace: t.namespace };
  await caches.find(Secret, place, new AbortController().signal, caches.tracker.begin('a/a'));
  const { uid, resourceVersion } = t.stored('secret', 'other').metadata;
  expect(caches.views.at(-1).entryAt(`${t.namespace}/other`)).toEqual({ uid, resourceVersion });
  await expect.poll(() => accepted).toEqual(Array(2).fill(expect.stringContaining('as=PartialObjectMetadata')));
});

test('a change between the read and the end of the reconcile is not lost', async () => {
  await Promise.all([putWidget('a', { login: 'login' }), putSecret('login', 'one')]);
  proxy.on(/GET .*secrets\/login/, async ({ response, forward }) => {
    const answer = await forward();
    await putSecret('login', 'two');
    await passOn({ response, forward: () => answer });
  });
  run();
  expect(await news()).toEqual(['a one', 'a two']);
});

test('a reconcile that has read two states runs again, though the first is back by its end', async () => {
  await putWidget('a', { login: 'login' });
  const { passes } = run({
    async reconcile(widget, context) {
      await following(widget, context);
      if (passes.length) return;
      await cluster.api(Secret).ensure({ metadata: { name: 'login' }, stringData: { text: 'brief' } });
      await following(widget, context);
      await cluster.api(Secret).remove({ name: 'login' });
      await following(widget, context);
    },
  });
  expect(await news()).toEqual(['a brief', 'a none', 'a none', 'a none']);
});

test('settled waits for a tracked change, and none is lost when the watch has to list again', async () => {
  const lag = lagWatches(proxy, /secrets.*watch=true/);
  await Promise.all(['changed', 'gone', 'same'].map((name) => putSecret(name, 'one')));
  await Promise.all(['changed', 'gone', 'same', 'new', 'brief'].map((login) => putWidget(login, { login })));
  run();
  await news();
  lag.pause();
  // Only the connection's own write tells of this one, as it comes and goes between two lists.
  await cluster.api(Secret).ensure({ metadata: { name: 'brief' }, stringData: { text: 'one' } });
  await expect.poll(() => seen).toEqual(['brief one']);
  await Promise.all([putSecret('changed', 'two'), putSecret('new', 'one')]);
  t.kubectl(['delete', 'secret', 'gone', 'brief']);
  await expect
    .poll(async () => (await rejectionOf(monitor.settled({ timeout: 300 }))).message)
    .toContain('the watch of Secret has not caught up');

  proxy.reset();
  proxy.on(/secrets.*watch=true/, answerWith(410, { ...statusOf(410, 'too old resource version'), reason: 'Expired' }));
  proxy.cut();
  expect(await news()).toEqual(['brief none', 'brief one', 'changed two', 'gone none', 'new one']);
});

test('what is no longer tracked is forgotten with its content, and so is what a deleted object tracked', async () => {
  await Promise.all([putWidget('a', { login: 'old' }), putSecret('old', 'one'), putSecret('new', 'one')]);
  run();
  await news();
  for (const login of ['new', 'old']) {
    await putWidget('a', { login });
    await news();
  }
  await putSecret('new', 'two');
  expect(await news()).toEqual([]);

  t.kubectl(['delete', w.resource, 'a']);
  await news();
  await putWidget('b', { login: 'old' });
  expect(await news()).toEqual(['b one']);
  expect(fetches()).toEqual(['old', 'new', 'old', 'old']);
});

test('a reconcile that fails halfway forgets nothing, and keeps its back-off', async () => {
  await Promise.all([putWidget('a', { login: 'login' }), putSecret('login', 'one')]);
  let isFailing = false;
  const { passes } = run({
    backoff: { initial: 600_000 },
    reconcile: (widget, context) => (isFailing ? Promise.reject(new Error('early')) : following(widget, context)),
  });
  await news();
  isFailing = true;
  await putSecret('login', 'two');
  await expect(monitor.settled()).rejects.toThrow('has failed once: early');
  isFailing = false;
  await putSecret('login', 'three');
  expect([await news(), passes.length]).toEqual([['a three'], 3]);
});

test('after a TerminalError, a change of what was tracked brings another reconcile', async () => {
  await putWidget('a', { login: 'login' });
  run({
    async reconcile(widget, context) {
      await following(widget, context);
      if (seen.includes('a none')) throw new TerminalError('NoLogin', 'The Secret is missing');
    },
  });
  expect(await news()).toEqual(['a none']);
  await putSecret('login', 'one');
  expect(await news()).toEqual(['a one']);
});

test('a tracked child is not pruned, and our own write of it is no change', async () => {
  await putWidget('a', {});
  const { passes } = run({
    owns: [{ kind: Secret, labelSelector: 'ours' }],
    async reconcile(_, context) {
      const metadata = { name: 'made', labels: { ours: 'yes' } };
      if (!(await context.track(Secret, { name: 'made' })))
        await context.ensure(Secret, { metadata, stringData: { text: unique('password') } });
      await context.prune();
    },
  });
  await news();
  const made = t.stored('secret', 'made');
  await putWidget('a', { n: 1 });
  await news();
  expect([passes.length, t.stored('secret', 'made')]).toEqual([2, made]);
});

test('it reaches the namespaces that the controller watches, and cluster-scoped kinds', async () => {
  const other = unique('other');
  await putWidget('a', { login: 'login', namespace: other });
  run({
    namespaces: [t.namespace, other],
    reads: [Secret, Namespace],
    async reconcile(widget, context) {
      if (await context.track(Namespace, { name: other })) await following(widget, context);
    },
  });
  expect(await news()).toEqual([]);
  t.kubectl(['create', 'namespace', other]);
  expect(await news()).toEqual(['a none']);
  await Promise.all([putSecret('login', 'there', other), putSecret('login', 'here')]);
  expect(await news()).toEqual(['a there']);
});

test.each([
  ['a kind that is not in reads', ConfigMap, { name: 'x' }, "add ConfigMap to the controller's `reads`"],
  ['a namespace that is not watched', Secret, { name: 'x', namespace: 'far' }, /namespace far .* watches only test-/],
  ['a ref with no name', Secret, {}, /name/],
])('%s is refused', async (_, kind, ref, message) => {
  await putWidget('a', {});
  run({ backoff: { initial: 600_000 }, reconcile: (_, context) => context.track(kind, ref) });
  await expect(monitor.settled()).rejects.toThrow(message);
});

test('a list that is refused fails the reconcile, and a later one tries again', async () => {
  await Promise.all([putWidget('a', { login: 'login' }), putSecret('login', 'one')]);
  proxy.on(/secrets/, answerWith(403, { ...statusOf(403, 'cannot list secrets'), reason: 'Forbidden' }));
  const { logText } = run();
  expect(await news()).toEqual(['a one']);
  expect([logText(), monitor.isReady()]).toEqual([expect.stringContaining('cannot list secrets'), true]);
});

test('a context that outlives its controller starts no watch', async () => {
  await putWidget('a', {});
  let kept;
  const { stop } = run({ reconcile: (_, context) => void (kept = context) });
  await monitor.settled();
  await stop();
  await expect(kept.track(Secret, { name: 'login' })).rejects.toThrow('has stopped');
  expect(proxy.requests.join()).not.toContain('secrets');
});
