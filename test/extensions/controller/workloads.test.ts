// Children that need pods: the Job, TTL and StatefulSet controllers here are the real ones.
import { define, ImmutableFieldError } from '@perkind/core';
import { rbacRules } from '@perkind/core/controller';
import { Job } from '@perkind/job';
import { Job as SnakeJob } from '@perkind/job/snake';
import { StatefulSet } from '@perkind/stateful-set';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../../support/cluster.ts';
import { job, workloadSpec } from '../../support/objects.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { aMoment, lagWatches, start, useWidgets } from './controllers.ts';

const t = useOwnCluster({ pods: 'simulated' });
const proxy = useProxy(t);
const w = useWidgets(t);
const { widget, put } = w;

const RECORD = 'perkind.dev/completed-jobs';
const FORBIDDEN = answerWith(403, statusOf(403, 'forbidden'));

describe('a child Job with once', () => {
  function migration({ image = 'app:1', simulate, ttl = 0 }, once = true) {
    const declared = job('migrate', { ttlSecondsAfterFinished: ttl, backoffLimit: 0 }, `example.invalid/${image}`);
    if (simulate) declared.spec.template.metadata = { annotations: { 'perkind.dev/simulate': simulate } };
    return define(Job, declared, { once });
  }

  const migrating = (kind = Job) => ({
    owns: [kind],
    async reconcile({ spec }, context) {
      if (!spec.none) await context.ensure(kind, migration(spec, spec.once));
      await context.prune();
      await context.setStatus({ conditions: [context.childrenReady()] });
    },
  });

  /** The uids of all Jobs that the namespace has from now on. */
  async function watchRuns() {
    const [uids, stop, synced] = [new Set(), new AbortController(), Promise.withResolvers()];
    onTestFinished(() => stop.abort());
    const collect = async () => {
      for await (const { object } of t.api(Job).watch({ signal: stop.signal, onSynced: synced.resolve }))
        uids.add(object.metadata.uid);
    };
    collect().catch(() => {});
    await synced.promise;
    return uids;
  }

  const storedJob = () => t.api(Job).find({ name: 'migrate' });
  const owner = () => t.api(w.Widget).get({ name: 'a' });
  async function ready() {
    const { metadata, status } = await owner();
    return status?.observedGeneration === metadata.generation ? status.conditions[0] : undefined;
  }
  const isReadyAndGone = async () => (await ready())?.status === 'True' && !(await storedJob());
  const recorded = async () => JSON.parse((await owner()).metadata.annotations?.[RECORD] ?? '{}').runs;
  const podRuns = () => expect.poll(() => t.stored('pods').items[0]?.status.phase).toBe('Running');
  const letPodsEnd = () => t.kubectl(['annotate', 'pods', '--all', 'perkind.dev/simulate-']);

  async function withItsRights() {
    const user = unique('user');
    const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name: user } };
    put({ ...role, rules: rbacRules(w.Widget, { owns: [Job] }) });
    t.kubectl(['create', 'rolebinding', user, `--role=${user}`, `--user=${user}`]);
    await expect.poll(() => t.tryKubectl(['auth', 'can-i', 'list', 'jobs', `--as=${user}`]).status).toBe(0);
    return t.connect({ impersonate: { user } });
  }

  test('runs once for each spec, with a TTL of 0, and then costs no request', async () => {
    const runs = await watchRuns();
    put(widget('a'));
    const first = start(await withItsRights(), w.Widget, migrating());
    await expect.poll(isReadyAndGone).toBe(true);
    t.kubectl(['apply', '-f', '-'], widget('a', { image: 'app:2' }));
    await expect.poll(isReadyAndGone).toBe(true);
    await t.api(w.Widget).ensure(widget('a', { image: 'app:1', ttl: 5 }));
    await expect.poll(isReadyAndGone).toBe(true);
    await first.stop();

    const second = start(await proxy.connect(), w.Widget, migrating(SnakeJob));
    await expect.poll(() => second.passes.length).toBe(1);
    expect(proxy.requests.filter((line) => !/[?&](limit|watch)=/.test(line))).toEqual([]);
    expect([runs.size, (await recorded()).length, first.logs, second.logs]).toEqual([2, 2, [], []]);
  });

  test.each([
    ['recording it', /^PATCH .*widgets\/a\?/, undefined],
    ['giving the Job its TTL', /^PATCH .*jobs\/migrate/, [expect.any(String)]],
  ])('does not run again if the controller ends before %s', async (_, request, record) => {
    const runs = await watchRuns();
    put(widget('a', { simulate: 'run' }));
    const first = start(await proxy.connect(), w.Widget, migrating());
    await podRuns();
    proxy.on(request, FORBIDDEN, Infinity);
    letPodsEnd();
    await expect.poll(first.logText).toMatch(/forbidden/);
    await first.stop();
    await aMoment();
    expect([await recorded(), (await storedJob()).metadata.finalizers]).toEqual([record, undefined]);
    start(t.cluster, w.Widget, migrating());
    await expect.poll(isReadyAndGone).toBe(true);
    expect(runs.size).toBe(1);
  });

  test('does not run again for a controller whose cache of the owner lags', async () => {
    const runs = await watchRuns();
    put(widget('a'));
    const gate = Promise.withResolvers();
    const { reconcile, owns } = migrating();
    lagWatches(proxy, /widgets.*watch=true/).pause();
    const late = start(await proxy.connect(), w.Widget, {
      owns,
      reconcile: (object, context) => gate.promise.then(() => reconcile(object, context)),
    });
    await late.started;
    start(t.cluster, w.Widget, migrating());
    await expect.poll(isReadyAndGone).toBe(true);
    gate.resolve();
    await expect.poll(() => late.passes.length).toBeGreaterThan(1);
    expect([runs.size, late.logs]).toEqual([1, []]);
  });

  test('does not start for an owner whose deletion has begun during the reconcile', async () => {
    put(widget('a', {}, { finalizers: ['example.com/other'] }));
    const { passes, logs } = start(t.cluster, w.Widget, {
      owns: [Job],
      async reconcile(_, context) {
        t.kubectl(['delete', w.resource, 'a', '--wait=false']);
        await context.ensure(Job, migration({ simulate: 'run' }));
      },
    });
    await expect.poll(() => passes).toContain('a');
    expect([await storedJob(), logs]).toEqual([undefined, []]);
  });

  test('can be waited for, and then counts as ready at once', async () => {
    const runs = await watchRuns();
    put(widget('a'));
    const seen = new Set();
    const { logs } = start(await withItsRights(), w.Widget, {
      owns: [Job],
      async reconcile({ spec }, context) {
        await context.ensure(Job, migration(spec), { wait: true });
        seen.add(context.childrenReady().status);
        await context.setStatus({ conditions: [context.childrenReady()] });
      },
    });
    await expect.poll(isReadyAndGone).toBe(true);
    put(widget('a', { n: 1 }));
    await expect.poll(isReadyAndGone).toBe(true);
    expect([runs.size, [...seen], logs]).toEqual([1, ['True'], []]);
  });

  test('that fails stays, and runs again only when it is deleted', async () => {
    const runs = await watchRuns();
    put(widget('a', { simulate: 'fail' }));
    start(t.cluster, w.Widget, migrating());
    const message = expect.stringMatching(/^Job migrate has failed: Failed is True \(BackoffLimitExceeded\)/);
    await expect.poll(ready).toMatchObject({ status: 'False', reason: 'ChildFailed', message });
    await aMoment();
    expect([runs.size, await recorded()]).toEqual([1, undefined]);
    t.kubectl(['delete', 'job', 'migrate', '--wait=false']);
    await expect.poll(() => runs.size).toBe(2);
    put(widget('a'));
    await expect.poll(isReadyAndGone).toBe(true);
    expect(runs.size).toBe(3);
  });

  test('that runs is neither replaced nor pruned, and its completion is recorded', async () => {
    const runs = await watchRuns();
    put(widget('a', { simulate: 'run' }));
    start(await withItsRights(), w.Widget, migrating());
    await podRuns();
    put(widget('a', { image: 'app:2' }));
    await expect.poll(ready).toMatchObject({ status: 'False', message: expect.stringMatching(/still running/) });
    put(widget('a', { none: true }));
    await expect.poll(ready).toMatchObject({ status: 'True' });
    expect([...runs]).toEqual([(await storedJob()).metadata.uid]);
    letPodsEnd();
    await expect.poll(isReadyAndGone).toBe(true);
    put(widget('a', { simulate: 'run' }));
    await expect.poll(isReadyAndGone).toBe(true);
    expect(runs.size).toBe(1);
  });

  test('that has completed before it had once does not run', async () => {
    const runs = await watchRuns();
    put(widget('a', { once: false, ttl: 100 }));
    start(t.cluster, w.Widget, migrating());
    await expect.poll(ready).toMatchObject({ status: 'True' });
    put(widget('a'));
    await expect.poll(isReadyAndGone).toBe(true);
    expect(runs.size).toBe(1);
  });

  test('runs for a copy of its owner, and not with a record that cannot be read', async () => {
    const runs = await watchRuns();
    put(widget('a'));
    const { logText } = start(t.cluster, w.Widget, migrating());
    await expect.poll(isReadyAndGone).toBe(true);
    const { annotations } = (await owner()).metadata;
    t.kubectl(['delete', w.resource, 'a']);
    t.kubectl(['create', '-f', '-'], widget('a', undefined, { annotations }));
    await expect.poll(isReadyAndGone).toBe(true);
    t.kubectl(['annotate', '--overwrite', w.resource, 'a', `${RECORD}={"version":2}`]);
    await expect.poll(logText).toMatch(/completed-jobs"\]: is damaged, or from a newer release/);
    expect(runs.size).toBe(2);
  });

  test('has a bounded record, which keeps what is declared', async () => {
    put(widget('a'));
    start(t.cluster, w.Widget, migrating());
    await expect.poll(isReadyAndGone).toBe(true);
    const record = JSON.parse((await owner()).metadata.annotations[RECORD]);
    const others = Array.from({ length: 1100 }, (_, index) => `1other${index}`);
    const grown = JSON.stringify({ ...record, runs: [...record.runs, ...others] });
    t.kubectl(['annotate', '--overwrite', w.resource, 'a', `${RECORD}=${grown}`]);
    await expect.poll(recorded).toEqual([...record.runs, ...others.slice(100)]);
  });
});

describe('keepPods', () => {
  const KEEPING = { recreate: true, keepPods: true };

  const database = (storage, spec = {}, name = 'data') => ({
    metadata: { name: 'db' },
    spec: {
      ...workloadSpec('db'),
      serviceName: 'db',
      replicas: 2,
      volumeClaimTemplates: [
        { metadata: { name }, spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } } },
      ],
      ...spec,
    },
  });
  const withPolicy = (persistentVolumeClaimRetentionPolicy) => ({ persistentVolumeClaimRetentionPolicy });
  const survivors = () =>
    t.stored('pods,pvc').items.map(({ metadata }) => [metadata.name, metadata.uid, metadata.deletionTimestamp]);

  async function expectGrown(before) {
    await expect
      .poll(() => t.stored('sts', 'db')?.spec.volumeClaimTemplates[0].spec.resources.requests.storage)
      .toBe('2Gi');
    await t.api(StatefulSet).waitFor({ name: 'db' });
    const owners = t.stored('pods').items.map(({ metadata }) => metadata.ownerReferences[0].uid);
    expect(owners).toEqual(Array(2).fill(t.stored('sts', 'db').metadata.uid));
    expect([before.length, survivors()]).toEqual([4, before]);
  }

  test('grows the claim template of a child', async () => {
    put(widget('a', { size: '1Gi' }));
    const { logs } = start(t.cluster, w.Widget, {
      owns: [StatefulSet],
      reconcile: ({ spec }, context) => context.ensure(StatefulSet, database(spec.size), KEEPING),
    });
    await t.api(StatefulSet).waitFor({ name: 'db' });
    const before = survivors();
    put(widget('a', { size: '2Gi' }));
    await expectGrown(before);
    expect(logs).toEqual([]);
  });

  test('loses nothing if it ends after the delete, even where claims go with their StatefulSet', async () => {
    const sets = t.api(StatefulSet);
    const policy = withPolicy({ whenDeleted: 'Delete' });
    await sets.ensure(database('1Gi', policy), { wait: true });
    const before = survivors();
    const refusal = await rejectionOf(sets.ensure(database('2Gi', policy), KEEPING));
    expect([refusal, refusal.message]).toEqual([
      expect.any(ImmutableFieldError),
      expect.stringMatching(/Retain first/),
    ]);

    const cluster = await proxy.connect();
    cluster.onWrite(({ method }) => method === 'DELETE' && cluster.close());
    const options = { ...KEEPING, allowDataLoss: true };
    await rejectionOf(cluster.api(StatefulSet).ensure(database('2Gi', policy), options));
    await sets.waitFor({ name: 'db' }, { for: 'deleted' });
    await sets.ensure(database('2Gi', policy), options);
    await expectGrown(before);
  });

  test('refuses what the pods or claims would not outlast', async () => {
    const sets = t.api(StatefulSet);
    const policy = withPolicy({ whenScaled: 'Delete' });
    const { object } = await sets.ensure(database('1Gi', policy));
    for (const [changed, message] of [
      [database('2Gi', { ...policy, ...workloadSpec('other') }), /spec.selector: has changed/],
      [database('2Gi', { ...policy, serviceName: 'other' }), /spec.serviceName: has changed/],
      [database('2Gi', policy, 'other'), /volumeClaimTemplates: has a new name/],
      [database('2Gi', { ...policy, replicas: undefined }), /spec.replicas: must be declared, as 2 or more/],
      [database('2Gi', { ...policy, replicas: 1 }), /spec.replicas: must be declared/],
    ])
      await expect(sets.ensure(changed, KEEPING)).rejects.toThrow(message);
    await expect(t.api(Job).ensure(job('a'), KEEPING)).rejects.toThrow(/only for a StatefulSet/);
    expect((await sets.ensure(database('2Gi', policy), { ...KEEPING, check: true })).action).toBe('recreated');
    expect(t.stored('sts', 'db').metadata).toMatchObject({ uid: object.metadata.uid, generation: 1 });
  });
});
