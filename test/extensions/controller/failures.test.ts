import { ConfigMap } from '@perkind/config-map';
import { ConfigError, ConflictError, ConnectionError } from '@perkind/core';
import { controller, lead } from '@perkind/core/controller';
import { TerminalError } from '@perkind/core/operator';
import { CronJob } from '@perkind/cron-job';
import { describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { start } from './controllers.ts';
import { flaky, READY, useBackups } from './failing.ts';

const t = useSharedCluster();
const b = useBackups(t);
const { Backup } = b;
const SAVED = { type: 'Saved', status: 'True', reason: 'Saved' };
const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

test('a bad schedule shows in kubectl get and describe, until it is mended', async () => {
  const containers = [{ name: 'save', image: 'save' }];
  const jobTemplate = { spec: { template: { spec: { restartPolicy: 'Never', containers } } } };
  const running = await b.run({
    owns: [CronJob],
    async reconcile({ metadata: { name }, spec }, context) {
      await context.ensure(CronJob, { metadata: { name }, spec: { schedule: spec.mode, suspend: true, jobTemplate } });
      await context.setStatus({ lastRun: 'never', conditions: [READY, SAVED] });
    },
  });
  await b.put({ mode: '@daily' });
  await running.settled();
  await b.put({ mode: 'at dawn' });
  await expect.poll(() => b.ready().status).toBe('False');

  const resource = `backups.${b.group}`;
  expect(t.kubectl(['get', resource])).toMatch(/^a +False$/m);
  await expect
    .poll(() => t.kubectl(['describe', resource, 'a']))
    .toMatch(/Message: +CronJob .*spec.schedule.*at dawn[^]*Warning +ReconcileFailed .* backup +CronJob .*at dawn/);
  expect(b.stored().status).toMatchObject({
    observedGeneration: 1,
    lastRun: 'never',
    conditions: [{ type: 'Ready', reason: 'ReconcileFailed', observedGeneration: 2 }, SAVED],
  });

  await b.put({ mode: '@hourly' });
  await running.settled();
  const mended = b.stored();
  expect(mended.status.conditions).toMatchObject([{ ...READY, message: '', observedGeneration: 3 }, SAVED]);
  const left = mended.metadata.managedFields.filter(({ manager }) => manager === 'backup-controller-failure');
  expect(left.flatMap(({ fieldsV1 }) => Object.keys(fieldsV1['f:status']))).toEqual([]);
  expect(running.logs.filter(({ message }) => message.includes('took over'))).toEqual([]);
});

describe.each([
  ['keyed conditions', () => Backup],
  ['snake_case', () => t.cluster.discover({ kind: 'Backup', apiVersion: `${b.group}/v1`, casing: 'snake' })],
  ['a plain list of conditions', () => b.Plain],
])('with %s', (_, getKind) => {
  test('Ready=True and then a throw neither flaps nor writes again, and is logged once', async () => {
    const kind = await getKind();
    const work = flaky((_, context) => context.setStatus({ address: 'here', conditions: [READY, SAVED] }));
    work.error = new Error('no disk');
    const running = await b.run({ reconcile: work.reconcile }, { kind });
    await b.put({}, kind);
    await work.after(3);
    const before = b.stored(kind);
    running.writes.length = 0;
    await work.after(4);
    expect([b.stored(kind), running.writes]).toEqual([before, []]);
    expect(before.status).toMatchObject({ address: 'here', conditions: [{ type: 'Ready', status: 'False' }, SAVED] });
    expect(running.complaints()).toMatchObject([{ level: 'error', error: work.error }]);

    work.error = undefined;
    const count = work.calls;
    await running.settled();
    expect(b.stored(kind).status).toMatchObject({ address: 'here', conditions: [READY, SAVED] });
    expect(work.calls).toBe(count + 1);
    expect(running.complaints().slice(1)).toMatchObject([{ level: 'warn', fields: { count } }]);
    expect(b.events()).toMatchObject([{ type: 'Warning', message: 'no disk', count: 1 }]);
  });

  test.each([
    ['sets no status', undefined, [SAVED]],
    ['sets no Ready', { address: 'here', conditions: [SAVED] }, [SAVED]],
    ['sets Ready', { address: 'here', conditions: [READY] }, [READY]],
  ])('a success in a later process that %s ends the failure', async (_, status, conditions) => {
    const kind = await getKind();
    await b.put({}, kind);
    const first = await b.run(
      {
        async reconcile(_, context) {
          await context.setStatus({ address: 'here', conditions: [{ ...READY, status: 'False' }, SAVED] });
          throw new TerminalError('NoDisk', 'no disk');
        },
      },
      { kind },
    );
    await first.settled();
    await first.stop();
    expect(b.ready(kind)).toMatchObject({ status: 'False', reason: 'NoDisk' });

    const work = flaky((_, context) => status && context.setStatus(status));
    const second = await b.run({ reconcile: work.reconcile }, { kind });
    await second.settled();
    expect(b.stored(kind).status).toMatchObject({ address: 'here', conditions });
    expect([work.calls, second.complaints()]).toEqual([1, []]);
  });
});

test("a status of nothing but Ready comes back, and the reconcile's own Ready=False is no failure to end", async () => {
  const waiting = { ...READY, status: 'False', reason: 'Waiting' };
  const running = await b.run({
    async reconcile({ spec }, context) {
      if (spec.mode === 'fail') throw new TerminalError('Bad', 'bad');
      if (spec.mode === 'wait') await context.setStatus({ observedGeneration: null, conditions: [waiting] });
    },
  });
  const reasons = [];
  for (const mode of ['fail', 'quiet', 'fail', 'wait', 'fail', 'wait', 'quiet']) {
    await b.put({ mode });
    await running.settled();
    reasons.push(b.ready()?.reason);
  }
  expect(reasons).toEqual(['Bad', undefined, 'Bad', 'Waiting', 'Bad', 'Waiting', 'Waiting']);
  expect(Object.keys(b.stored().status)).toEqual(['conditions']);
});

test.each([
  ['conditions', b.Required, {}, ['Bad', undefined, 'Bad', 'Done', 'Bad', undefined]],
  [
    'a phase, which no failure can make up',
    b.Phased,
    { phase: 'Up' },
    [undefined, undefined, undefined, 'Done', 'Bad', undefined],
  ],
])('a status that requires %s stays valid through failures', async (_, kind, status, expected) => {
  async function reconcile({ spec }, context) {
    if (spec.mode === 'fail') throw new TerminalError('Bad', 'bad');
    if (spec.mode === 'ready') await context.setStatus({ ...status, conditions: [READY] });
  }
  const running = await b.run({ reconcile }, { kind });
  const reasons = [];
  for (const mode of ['fail', 'quiet', 'fail', 'ready', 'fail', 'quiet']) {
    await b.put({ mode }, kind);
    await running.settled({ timeout: 5000 });
    reasons.push(b.ready(kind)?.reason);
  }
  expect(reasons).toEqual(expected);
  expect(b.events().map(({ reason }) => reason)).toEqual(['Bad']);
});

test('a reconcile that copies the stored conditions does not make the failure its own', async () => {
  const work = flaky(({ status }, context) => {
    const others = status?.conditions.filter(({ type }) => type !== SAVED.type) ?? [];
    return context.setStatus({ conditions: [...others, SAVED] });
  });
  work.error = new Error('no disk');
  await b.put();
  const running = await b.run({ reconcile: work.reconcile });
  await work.after(2);
  work.error = undefined;
  await running.settled();
  expect(b.stored().status.conditions).toMatchObject([SAVED]);
});

test('what is thrown need not be an Error', async () => {
  const work = flaky();
  await b.put();
  await b.run({ reconcile: work.reconcile });
  for (const [error, message] of [
    ['text', 'text'],
    [Object.create(null), 'it threw a value that is not an Error'],
  ]) {
    work.error = error;
    await b.put({ mode: message });
    await expect.poll(() => b.ready()?.message).toBe(message);
  }
});

test('two controllers of a kind do not fight over Ready', async () => {
  const [setter, other] = [flaky((_, context) => context.setStatus({ conditions: [READY] })), flaky()];
  other.error = new TerminalError('Other', 'other');
  const running = await b.run(
    { reconcile: setter.reconcile },
    { others: [{ name: 'other', reconcile: other.reconcile }] },
  );
  const reasonAfter = async (mode) => (await b.put({ mode }), await running.settled(), b.ready().reason);
  expect(await reasonAfter('1')).toBe('Other');
  setter.error = new TerminalError('Setter', 'setter');
  expect(await reasonAfter('2')).toBe('Other');
  other.error = undefined;
  expect(await reasonAfter('3')).toBe('Setter');
  setter.error = undefined;
  expect(await reasonAfter('4')).toBe('Done');
});

test.each([
  ['Done', (_, context) => context.setStatus({ conditions: [READY] })],
  ['Slow', () => Promise.reject(new TerminalError('Slow', 'slow'))],
  [undefined, () => {}],
])("a failure does not outlast its object's move to another controller: %s", async (reason, reconcile) => {
  const fast = { labelSelector: 'tier=fast', reconcile: () => Promise.reject(new TerminalError('Fast', 'fast')) };
  const running = await b.run(fast, { others: [{ name: 'slow', labelSelector: 'tier=slow', reconcile }] });
  const reasons = [];
  for (const tier of ['fast', 'slow', 'fast']) {
    await t.api(Backup).ensure({ metadata: { name: 'a', labels: { tier } }, spec: {} });
    await running.settled();
    reasons.push(b.ready()?.reason);
  }
  expect(reasons).toEqual(['Fast', reason, 'Fast']);
});

test('a foreign kind gets the Event alone, and under `control` there is neither', async () => {
  const work = flaky();
  work.error = new Error('no disk');
  await b.put();
  const plain = start(t.cluster, Backup, { reconcile: work.reconcile });
  await work.after(2);
  await plain.stop();
  expect(b.events()).toEqual([]);

  const running = await b.run({ reconcile: work.reconcile }, { own: [b.Plain] });
  await work.after(2);
  await running.stop();
  expect([b.stored().status, b.events().map(({ reason }) => reason)]).toEqual([undefined, ['ReconcileFailed']]);
});

test('a timeout shows while the reconcile still hangs, and in the metrics', async () => {
  const hanging = Promise.withResolvers();
  await b.put();
  const running = await b.run({ timeout: 200, reconcile: () => hanging.promise });
  const seconds = async (name) =>
    Number(new RegExp(`^workqueue_${name}_seconds.* (.*)`, 'm').exec(await running.monitor.metrics())[1]);
  await expect
    .poll(() => b.ready())
    .toMatchObject({ reason: 'ReconcileTimedOut', message: expect.stringMatching(/0.2 s/) });
  for (const name of ['unfinished_work', 'longest_running_processor']) expect(await seconds(name)).toBeGreaterThan(0.1);
  hanging.resolve();
  await expect.poll(() => b.ready()).toBeUndefined();
  await running.settled();
  for (const name of ['unfinished_work', 'longest_running_processor']) expect(await seconds(name)).toBe(0);
});

test('a namesake that is missing in another namespace is a failure like any other', async () => {
  await b.put();
  const running = await b.run({ reconcile: () => t.api(Backup).get({ name: 'a', namespace: 'default' }) });
  await expect.poll(() => b.ready()?.reason, { timeout: 5000 }).toBe('ReconcileFailed');
  expect(running.complaints()).toMatchObject([{ level: 'error', error: { name: 'NotFoundError' } }]);
});

test.each([
  ['a reconcile that writes to another namespace', 'ReconcileFailed'],
  ['a cleanUp that writes to its own', 'CleanUpFailed'],
])('%s, which is being deleted, shows that', async (_, reason) => {
  const isOwn = reason === 'CleanUpFailed';
  const namespace = isOwn ? t.namespace : unique('other');
  if (!isOwn) t.kubectl(['create', 'namespace', namespace]);
  const maps = t.api(ConfigMap);
  await maps.ensure({ metadata: { name: 'stays', namespace, finalizers: ['example.com/other'] } });
  const write = async () => void (await maps.ensure({ metadata: { name: 'new', namespace } }));
  const running = await b.run({
    reconcile: ({ spec }) => spec.mode && write(),
    finalizer: { name: 'example.com/disk', cleanUp: write },
  });
  await b.put();
  await running.settled();
  t.kubectl(['delete', 'namespace', namespace, '--wait=false']);
  await (isOwn ? t.api(Backup).remove({ name: 'a' }) : b.put({ mode: 'write' }));
  await expect
    .poll(() => b.ready(), { timeout: 5000 })
    .toMatchObject({ reason, message: expect.stringMatching(/terminat/) });
});

describe('what is no failure to show:', () => {
  test('a conflict, unless it lasts', async () => {
    const conflict = new ConflictError({ kind: 'ConfigMap', name: 'a' }, { code: 409 }, 'another controls it');
    let calls = 0;
    const running = await b.run({
      reconcile({ spec }) {
        if (spec.mode === 'lasting' || ++calls < 4) throw conflict;
      },
    });
    await b.put();
    await running.settled();
    expect([calls, running.writes]).toEqual([4, []]);
    await b.put({ mode: 'lasting' });
    await expect.poll(() => b.ready()?.message).toMatch(/another controls it/);
  });

  test.each([
    ['a shutdown', (running) => void running.stop()],
    ['a deleted object', () => t.api(Backup).remove({ name: 'a' })],
  ])('%s', async (what, happen) => {
    const failing = Promise.withResolvers();
    const work = flaky(() => failing.promise);
    await b.put();
    const running = await b.run({ reconcile: work.reconcile }, { cluster: t.cluster });
    await expect.poll(() => work.calls).toBe(1);
    await happen(running);
    await new Promise(setImmediate);
    running.writes.length = 0;
    failing.reject(new Error('the pool is closed'));
    await (what === 'a shutdown' ? running.done : running.settled());
    expect(running.writes).toEqual([]);
  });

  test('a write to an object that has been deleted, which is not logged either', async () => {
    await b.put();
    const work = flaky(async (_, context) => {
      await t.api(Backup).remove({ name: 'a' });
      await context.setStatus({ lastRun: 'now' });
    });
    const running = await b.run({ reconcile: work.reconcile });
    await running.settled();
    expect([work.calls, running.complaints(), b.events()]).toEqual([1, [], []]);
  });

  test('a lost Lease', async () => {
    const lease = { leaseDuration: 2000, renewDeadline: 1000, retryPeriod: 50 };
    const work = flaky(async (_, { signal }) => (await aborted(signal), signal.throwIfAborted()));
    const backups = controller(Backup, { reconcile: work.reconcile });
    const [stop, ended] = [new AbortController(), Promise.withResolvers()];
    await b.put();
    const leading = lead(t.cluster, { name: 'backups', ...lease, signal: stop.signal, log() {} }, (signal) =>
      backups.run(t.cluster, {}, { signal, operator: { kinds: [Backup], controllers: [backups] } }).then(ended.resolve),
    );
    await expect.poll(() => work.calls).toBe(1);
    const taken = { spec: { holderIdentity: 'another', leaseDurationSeconds: 600 } };
    t.kubectl(['patch', 'lease', 'backups', '--type=merge', '-p', JSON.stringify(taken)]);
    await ended.promise;
    stop.abort();
    await leading;
    expect([b.stored().status, b.events()]).toEqual([undefined, []]);
  });
});

test('the error is logged and retried though neither its condition nor its Event may be written', async () => {
  const work = flaky();
  work.error = new Error('no disk');
  await b.put();
  const cluster = await t.userWho(['get', 'list', 'watch'], [`backups.${b.group}`]);
  const running = await b.run({ reconcile: work.reconcile }, { cluster });
  await work.after(4);
  await expect(running.settled({ timeout: 50 })).rejects.toThrow(/no disk/);
  await running.stop();
  expect(
    running
      .complaints()
      .map(({ message }) => message)
      .toSorted(),
  ).toEqual([
    'the Event ReconcileFailed was not recorded',
    expect.stringMatching(/^the failure is not shown in its status: .*forbidden/),
    expect.stringMatching(/^the reconcile failed/),
    expect.stringMatching(/^the reconcile had failed \d+ times in a row with: no disk/),
  ]);
});

describe('TerminalError', () => {
  test.each([
    ['of this copy of core', () => new TerminalError('BadMode', 'no such mode')],
    [
      "of another copy, as an error's cause",
      async () => {
        const built = await import('../../../packages/core/dist/controller.js');
        expect(built.TerminalError).not.toBe(TerminalError);
        return new Error('wrapped', { cause: new built.TerminalError('BadMode', 'no such mode') });
      },
    ],
  ])('%s is tried again only after a change', async (_, makeError) => {
    const work = flaky((_, context) => context.ensure(ConfigMap, { metadata: { name: 'child' } }));
    work.error = await makeError();
    await b.put();
    const running = await b.run({ owns: [ConfigMap], reconcile: work.reconcile });
    await running.settled();
    const shown = { reason: 'BadMode', message: 'no such mode' };
    expect([work.calls, b.ready(), b.events()]).toMatchObject([1, shown, [shown]]);
    const metrics = await running.monitor.metrics();
    for (const name of ['terminal_reconcile_errors', 'reconcile_errors'])
      expect(metrics).toContain(`controller_runtime_${name}_total{controller="backup"} 1`);

    await t.api(ConfigMap).remove({ name: 'child' });
    await running.settled();
    await b.put({ mode: 'other' });
    await running.settled();
    expect([work.calls, b.ready().observedGeneration]).toEqual([3, 2]);
  });

  test('is retried if an outage has kept it from being shown', async () => {
    const faults = [new ConnectionError('no answer', { mayHaveWritten: false })];
    function api(kind, options) {
      const real = t.cluster.api(kind, options);
      const ensure = (...given) => (faults.length ? Promise.reject(faults.pop()) : real.status.ensure(...given));
      return { ...real, status: { ...real.status, ensure } };
    }
    const work = flaky();
    work.error = new TerminalError('BadMode', 'no such mode');
    await b.put();
    await (await b.run({ reconcile: work.reconcile }, { cluster: { ...t.cluster, api } })).settled();
    expect([work.calls, b.ready().reason]).toEqual([2, 'BadMode']);
  });

  test.each([['not a word', 'text'], ['', 'text'], ['A'.repeat(129), 'text'], ['OnlyOne']])(
    'refuses %j',
    (...given) => {
      expect(() => new TerminalError(...given)).toThrow(ConfigError);
    },
  );
});

test('a cleanUp that fails shows, and one that asks for more time keeps the finalizer and is no failure', async () => {
  let cleanUp = () => Promise.reject(new TerminalError('InUse', 'it is mounted'));
  const running = await b.run({ reconcile() {}, finalizer: { name: 'example.com/disk', cleanUp: () => cleanUp() } });
  await b.put();
  await running.settled();
  await t.api(Backup).remove({ name: 'a' });
  await running.settled();
  const shown = { reason: 'InUse', message: 'The deletion waits for example.com/disk: it is mounted' };
  expect([b.ready(), b.events()]).toMatchObject([shown, [shown]]);

  const work = flaky();
  cleanUp = () => work.reconcile().then(() => ({ requeueAfter: 5 }));
  t.kubectl(['label', `backups.${b.group}`, 'a', 'unmounted=yes']);
  await work.after(3);
  expect([b.stored().metadata.finalizers, b.ready()]).toEqual([['example.com/disk'], undefined]);
  cleanUp = () => {};
  await running.settled();
  expect([b.stored(), running.complaints().length]).toEqual([undefined, 1]);
});

test.each([
  ['its status', (context) => context.setStatus({ address: 'there' })],
  ['its spec', () => b.put({ schedule: 'other' })],
])('an immutable field of %s is no reason to recreate the controlled object', async (_, change) => {
  await b.put({ schedule: 'first' });
  await t.api(Backup).status.ensure({ name: 'a' }, { address: 'here' });
  const running = await b.run({ backoff: { initial: 60_000 }, reconcile: (_, context) => change(context) });
  await expect.poll(() => b.ready()?.message).toMatch(/Keep the old value\.$/);
  const [{ error }] = running.complaints();
  expect([error.id, error.remedy]).toEqual(['immutable-field', undefined]);
});
