import { inspect } from 'node:util';
import { ConfigMap } from '@perkind/config-map';
import { cache, TerminalError } from '@perkind/core/controller';
import { Secret } from '@perkind/secret';
import { describe, expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { start } from './controllers.ts';
import { flaky, useBackups } from './failing.ts';

const t = useSharedCluster();
const b = useBackups(t);
const PASSWORD = 'Hunter2-and-much-more';
const ENCODED = btoa(PASSWORD);
const login = (name = 'login') => ({ metadata: { name }, stringData: { password: PASSWORD } });
const LEAK = new RegExp(`${PASSWORD.slice(0, 8)}|${ENCODED.slice(0, 8)}`);
const once = { backoff: { initial: 60_000 } };

describe("a Secret's values", () => {
  /** Gives the Ready condition, once nothing has been found to show a value. */
  async function failWith(reconcile) {
    await Promise.all([b.put(), t.api(Secret).ensure(login())]);
    const running = await b.run({ ...once, reads: [Secret], reconcile });
    await running.settled().catch((error) => running.logs.push({ error }));
    const [{ status }, events] = [b.stored(), b.events()];
    expect(inspect([status, events, running.logs], { depth: null })).not.toMatch(LEAK);
    const ready = status.conditions.find(({ type }) => type === 'Ready');
    expect(events).toContainEqual(expect.objectContaining({ message: ready.message }));
    return { ready, logs: running.complaints() };
  }

  test.each([
    ['get', (context) => context.get(Secret, { name: 'login' })],
    ['track', (context) => context.track(Secret, { name: 'login' })],
    ['list', (context) => context.list(Secret)],
    ['ensure', (context) => context.ensure(Secret, login('own'))],
  ])('that %s has seen are hidden', async (_, touch) => {
    const { ready } = await failWith(async (_, context) => {
      await touch(context);
      context.event('Warning', 'Trying', `with ${PASSWORD}`);
      context.log.warn(`with ${PASSWORD}`, { encoded: ENCODED, deep: { PASSWORD }, error: new Error(PASSWORD) });
      await context.setStatus({ conditions: [{ type: 'Tried', status: 'True', reason: 'Tried', message: PASSWORD }] });
      throw new TerminalError('Refused', `${PASSWORD} and ${ENCODED} are wrong`, { cause: new Error(PASSWORD) });
    });
    expect(ready.message).toBe('(hidden) and (hidden) are wrong');
  });

  test.each([
    ['quotes in part', (text) => JSON.parse(text), /is not valid JSON/],
    ['holds in a property', (text) => Promise.reject(Object.assign(new Error('401'), { sent: { text } })), /401/],
  ])("that another's error %s are in neither the status nor the log", async (_, use, logged) => {
    const { ready, logs } = await failWith(async (_, context) => {
      await use(atob((await context.get(Secret, { name: 'login' })).data.password));
    });
    expect(ready.message).toBe('The error may quote a Secret, so it is only in the log of the controller backup');
    expect(logs[0].error.message).toMatch(logged);
  });

  test('are hidden where a TerminalError repeats the message of its cause', async () => {
    const { ready } = await failWith(async (_, context) => {
      const { data } = await context.get(Secret, { name: 'login' });
      try {
        JSON.parse(atob(data.password));
      } catch (cause) {
        throw new TerminalError('BadLogin', `login: ${cause.message}`, { cause });
      }
    });
    expect(ready.message).toMatch(/^login: .*\(hidden\).* is not valid JSON$/);
  });

  test("are hidden in the server's refusal of another child", async () => {
    const { ready } = await failWith(async (_, context) => {
      const { data } = await context.get(Secret, { name: 'login' });
      await context.ensure(ConfigMap, { metadata: { name: 'a', labels: { bad: `${atob(data.password)}!` } } });
    });
    expect(ready.message).toMatch(/metadata.labels: Invalid value: "\(hidden\)!"/);
  });

  test('are hidden where it is the controlled object', async () => {
    await t.api(Secret).ensure(login());
    const reconcile = ({ data }) => Promise.reject(new TerminalError('Weak', `${atob(data.password)} is weak`));
    await (await b.run({ reconcile }, { kind: Secret })).settled();
    expect(t.stored('events').items).toMatchObject([{ reason: 'Weak', message: '(hidden) is weak' }]);
  });

  test('do not spoil a message where they are as plain as 1, true or the namespace', async () => {
    const plain = `1 of 3 in ${t.namespace} has { on: true }`;
    const { ready, logs } = await failWith(async (_, context) => {
      const stringData = { count: '1', on: 'true', host: t.namespace, json: '{\n"a": 2\n}', pin: '4711' };
      await context.ensure(Secret, { metadata: { name: 'own' }, stringData });
      context.log.warn('Tried', { times: 1 });
      throw new TerminalError('Refused', `${plain}, and not 4711`);
    });
    expect([ready.message, logs[0].fields]).toEqual([`${plain}, and not (hidden)`, { times: 1 }]);
  });

  test('are no concern if it is absent, and a long message is cut to one line', async () => {
    const { ready } = await failWith(async (_, context) => {
      await context.get(Secret, { name: 'absent' });
      throw new Error(`no\n\u001b login ${'x'.repeat(50_000)}`);
    });
    expect([ready.message.length, ready.message]).toEqual([1024, expect.stringMatching(/^no login x+…$/)]);
  });
});

test('a repeated error is logged once, and counted when it changes and at the stop', async () => {
  let calls = 0;
  const work = flaky(() => Promise.reject(new Error(++calls <= 3 ? 'first' : 'second')));
  await b.put();
  const { logs, stop } = start(t.cluster, b.Backup, { reconcile: work.reconcile, backoff: { max: 5 } });
  await work.after(5);
  await stop();
  expect(logs).toMatchObject([
    { level: 'error', error: { message: 'first' } },
    { message: 'the reconcile had failed 3 times in a row with: first', fields: { count: 3 } },
    { level: 'error', error: { message: 'second' } },
    { object: { name: 'a' }, fields: { count: calls - 3 } },
  ]);
});

test('the log names the namespaces, and what context.log writes has the controller and the object', async () => {
  const error = new Error('slow');
  await b.put();
  const running = await b.run({
    namespaces: [t.namespace, 'default'],
    reconcile(_, { log }) {
      log.info('Saved');
      log.warn('Late', { seconds: 3, error });
      expect(() => log.error('Lost', error)).toThrow(/as in { error }/);
    },
  });
  await running.settled();
  const about = { name: 'backup', object: expect.objectContaining({ kind: 'Backup', name: 'a' }) };
  expect(running.logs).toEqual([
    { level: 'info', name: 'backup', message: `Watching Backup in the namespaces ${t.namespace}, default` },
    { level: 'info', name: 'backup', message: 'Started' },
    { level: 'info', message: 'Saved', ...about },
    { level: 'warn', message: 'Late', fields: { seconds: 3 }, error, ...about },
  ]);
});

describe("the server's warning goes to the log once, and not to the connection:", () => {
  const child = { metadata: { name: 'child' }, spec: {} };
  const ensure = (_, context) => context.ensure(b.Old, child);
  test.each([
    ['watches, finalizers and status', { finalizer: { name: 'example.com/a', cleanUp() {} }, kind: b.Old }],
    ['get', { reconcile: (_, context) => context.get(b.Old, { name: 'any' }) }],
    ['list', { reconcile: (_, context) => context.list(b.Old) }],
    ['track', { reads: [b.Old], reconcile: (_, context) => context.track(b.Old, { name: 'any' }) }],
    ['ensure', { reconcile: ensure }],
    ['remove', { reconcile: (_, context) => ensure(_, context).then(() => context.remove(b.Old, { name: 'child' })) }],
    ['prune', { owns: [b.Old], reconcile: (one, context) => (one.spec.mode ? context.prune() : ensure(one, context)) }],
  ])('%s', async (_, { kind = b.Backup, ...options }) => {
    const strays = [];
    const cluster = await t.connect({ onWarning: (message) => strays.push(message) });
    const reconcile = (_, context) => context.setStatus({ lastRun: 'now' });
    const running = await b.run({ reconcile, ...options }, { kind, cluster });
    for (const spec of [{}, { mode: 'again' }]) {
      await b.put(spec, kind);
      await running.settled();
    }
    expect([running.complaints(), strays]).toMatchObject([[{ level: 'warn', message: 'Old is going away' }], []]);
  });
});

test("with no `log`, the server's warnings stay with the connection", async () => {
  const warnings = [];
  const cluster = await t.connect({ onWarning: (message) => warnings.push(message) });
  await (await cache(cluster, b.Old)).close();
  expect(warnings.splice(0)).toContain('Old is going away');

  await b.put();
  const reconcile = (_, context) => context.get(b.Old, { name: 'any' });
  const { passes } = start(cluster, b.Backup, { reconcile, log: undefined });
  await expect.poll(() => passes).toEqual(['a']);
  expect(warnings).toContain('Old is going away');
});

test('`control` logs each time that it takes a field back', async () => {
  await b.put();
  const reconcile = (_, context) => context.ensure(ConfigMap, { metadata: { name: 'child' }, data: { key: 'ours' } });
  const { logs, passes } = start(t.cluster, b.Backup, { owns: [ConfigMap], reconcile });
  await expect.poll(() => passes).toEqual(['a']);
  for (const count of [1, 2]) {
    t.kubectl(['patch', 'configmap', 'child', '-p', '{"data":{"key":"theirs"}}']);
    await expect
      .poll(() => logs.filter(({ message }) => message.includes('took over')).length, { timeout: 5000 })
      .toBe(count);
  }
});
