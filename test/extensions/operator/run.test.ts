import { once } from 'node:events';
import tls from 'node:tls';
import { ConfigMap } from '@perkind/config-map';
import { ConfigError, ForbiddenError } from '@perkind/core';
import { admission, controller, operator } from '@perkind/core/operator';
import { startCluster } from '@perkind/core/testing';
import { Namespace } from '@perkind/namespace';
import { Role } from '@perkind/role';
import { RoleBinding } from '@perkind/role-binding';
import { Secret } from '@perkind/secret';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../../support/cluster.ts';
import { copying, defineNotes } from './notes.ts';

const t = useOwnCluster({ controllers: false });
const quiet = { log() {} };
const run = (options) => t.access.run(operator({ name: unique('notes'), ...options }), quiet);
// kubectl is run synchronously, so it cannot be used where the server calls a webhook in this process.
const put = (object) => t.kubectl(['apply', '--server-side', '-f', '-'], object);
const complaints = ({ logs }) => logs.filter(({ level }) => level !== 'info');
const webhookConfigurations = () =>
  t.kubectl(['get', 'mutatingwebhookconfigurations,validatingwebhookconfigurations', '-o', 'name']);
const refusing = (kind, isRefused) =>
  admission(kind, { validate: (object, { deny }) => void (isRefused(object) && deny('metadata.name', 'is refused')) });

test('an operator with no webhook reconciles as its ServiceAccount, and has no certificate', async () => {
  const { Note, note, resource } = defineNotes();
  await using running = await run({ name: 'plain', kinds: [Note], controllers: [copying(Note)] });
  put(note('plain', 'hello'));
  await running.settled();

  expect(t.stored('configmap', 'plain').data).toEqual({ text: 'hello' });
  expect(t.stored(resource, 'plain').status.conditions).toMatchObject([{ status: 'True' }]);
  expect(running.namespace).toBe('plain-system');
  expect(running.cluster.describeConnection().user).toBe('system:serviceaccount:plain-system:plain');
  expect(await rejectionOf(running.cluster.api(Secret).find({ name: 'any' }))).toBeInstanceOf(ForbiddenError);
  expect(t.kubectl(['get', 'secrets', '-n', 'plain-system', '-o', 'name'])).toBe('');
  expect(running.logs).toEqual([
    { level: 'info', name: 'note', message: 'Watching Note in all namespaces' },
    { level: 'info', name: 'note', message: 'Started' },
  ]);
});

test('its webhooks hold for the very first write, in `default` too, and not for the first after its end', async () => {
  const guard = operator({
    name: 'guard',
    webhooks: [
      admission(ConfigMap, { mutate: (map) => void (map.data = { seen: 'yes' }) }),
      refusing(ConfigMap, ({ metadata }) => metadata.name === 'refused'),
    ],
  });
  const create = (name) => t.api(ConfigMap).create({ metadata: { name, namespace: 'default' } }, { check: true });
  for (let round = 0; round < 2; round++) {
    await using running = await t.access.run(guard);
    const [refusal, created] = await Promise.all([rejectionOf(create('refused')), create('allowed')]);
    expect(refusal.message).toContain('is refused');
    expect(created.data).toEqual({ seen: 'yes' });
    await running.settled();
    await running.stop();
    expect((await create('refused')).data).toBeUndefined();
  }
  expect(webhookConfigurations()).toBe('');
});

test('a newer operator takes over the objects that an older one has left, and none of its rights', async () => {
  const { Note, NewerNote, note, resource } = defineNotes();
  {
    await using older = await run({
      name: 'upgraded',
      kinds: [Note],
      controllers: [copying(Note, { reads: [Secret] })],
    });
    put(note('kept', 'old'));
    await older.settled();
  }
  expect(t.stored(resource, 'kept').spec).toEqual({ text: 'old' });

  for (const body of ['new', 'newer']) {
    await using newer = await run({ name: 'upgraded', kinds: [NewerNote], controllers: [copying(NewerNote)] });
    await t.api(NewerNote).update({ name: 'kept' }, (kept) => ({ ...kept, spec: { body } }));
    await newer.settled();
    expect((await t.api(Note).get({ name: 'kept' })).spec).toEqual({ text: body });
    expect(t.stored('configmap', 'kept').data).toEqual({ text: body });
    expect(await rejectionOf(newer.cluster.api(Secret).find({ name: 'any' }))).toBeInstanceOf(ForbiddenError);
  }
  expect(t.kubectl(['get', 'crds', '-o', 'name'])).not.toContain('probe');
});

test('a CRD that the test has installed is taken over, with no trace of its address', async () => {
  const { NewerNote, note, resource } = defineNotes();
  t.install(NewerNote.crd);
  await using running = await run({ kinds: [NewerNote] });
  await t.cluster.ensureAll([note('converted', 'text')]);
  expect(t.stored(resource, 'converted').spec).toEqual({ body: 'text' });
  expect(complaints(running)).toEqual([]);
});

test('a fresh manifest of an older version keeps the fields that it lacks, also past a webhook on the newer', async () => {
  const { Note, NewerNote, resource } = defineNotes();
  const webhooks = [admission(NewerNote, { mutate: ({ spec }) => void (spec.author ??= 'nobody') })];
  await using running = await run({ kinds: [NewerNote], webhooks });
  const name = 'signed';
  const { metadata } = await t.api(NewerNote).create({ metadata: { name }, spec: { body: 'old', author: 'ann' } });
  await t.api(Note).replace({ metadata: { name, resourceVersion: metadata.resourceVersion }, spec: { text: 'new' } });
  expect(t.stored(resource, name).spec).toEqual({ body: 'new', author: 'ann' });

  await t.api(Note).create({ metadata: { name: 'unsigned' }, spec: { text: 'new' } });
  expect(t.stored(resource, 'unsigned').spec).toEqual({ body: 'new', author: 'nobody' });
  expect(complaints(running)).toEqual([]);
});

test('two operators run at once, unless they share a name or a kind', async () => {
  const [one, other] = [defineNotes(), defineNotes()];
  const options = ({ Note }) => ({
    kinds: [Note],
    controllers: [copying(Note)],
    webhooks: [refusing(Note, ({ spec }) => spec.text === 'bad')],
  });
  const [first, second] = await Promise.all([run({ name: 'first', ...options(one) }), run(options(other))]);
  expect((await rejectionOf(run({ name: 'first' }))).message).toContain('the operator first runs already');
  expect((await rejectionOf(run({ kinds: [one.Note] }))).message).toContain('Only one of them can install its CRD');
  expect(await rejectionOf(t.access.run({ name: 'first' }))).toBeInstanceOf(ConfigError);

  await first.stop();
  expect((await rejectionOf(t.cluster.ensureAll([other.note('second', 'bad')]))).message).toContain('is refused');
  await t.cluster.ensureAll([other.note('second', 'good')]);
  await second.settled();
  await second.stop();
  expect(t.stored('configmap', 'second').data).toEqual({ text: 'good' });
});

describe('its rights', () => {
  const pods = { apiGroups: [''], resources: ['pods'], verbs: ['list'] };

  test('suffice for all that a context can do, in its namespace alone', async () => {
    const { Note, note, resource } = defineNotes();
    const cleaned = [];
    const everything = controller(Note, {
      owns: [ConfigMap, Role, RoleBinding],
      reads: [Secret],
      grants: [pods],
      finalizer: { name: 'example.com/notes', cleanUp: ({ metadata }) => void cleaned.push(metadata.name) },
      async reconcile({ spec: { text } }, context) {
        await context.get(Secret, { name: 'login' });
        await context.list(Secret);
        await context.ensure(ConfigMap, { metadata: { name: 'adopted' }, data: { text } });
        await context.ensure(
          ConfigMap,
          { metadata: { name: 'fixed' }, immutable: true, data: { text } },
          { recreate: true },
        );
        await context.ensure(Role, { metadata: { name: text }, rules: [pods] }, { wait: true });
        const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: text };
        const subjects = [{ kind: 'ServiceAccount', name: 'default' }];
        await context.ensure(RoleBinding, { metadata: { name: 'bound' }, roleRef, subjects }, { recreate: true });
        await context.prune();
        await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: text }] });
        context.event('Warning', 'Reconciled', 'again');
      },
    });
    t.kubectl(['create', 'configmap', 'adopted']);
    await using running = await run({ kinds: [Note], controllers: [everything], namespace: t.namespace });
    for (const text of ['one', 'two']) {
      put(note('everything', text));
      await running.settled();
    }

    expect(t.stored('configmap', 'adopted').metadata.ownerReferences).toMatchObject([{ name: 'everything' }]);
    expect(t.stored('configmap', 'fixed').data).toEqual({ text: 'two' });
    expect(t.stored('rolebinding', 'bound').roleRef.name).toBe('two');
    expect(t.stored('role', 'one')).toBeUndefined();
    expect(t.stored('events', '--field-selector=reason=Reconciled').items[0].count).toBeGreaterThan(1);
    t.kubectl(['delete', resource, 'everything', '--wait=false']);
    await running.settled();
    expect(cleaned).toEqual(['everything']);
    expect(t.stored(resource, 'everything')).toBeUndefined();
    expect(complaints(running).map(({ message }) => message)).toEqual([expect.stringContaining('it adopts ConfigMap')]);
    const elsewhere = running.cluster.api(ConfigMap).find({ name: 'any', namespace: 'default' });
    expect(await rejectionOf(elsewhere)).toBeInstanceOf(ForbiddenError);
  });

  test('suffice to track objects, to pick up an optional kind, and to take work from outside', async () => {
    const { Note, note } = defineNotes();
    const later = defineNotes();
    const seen = [];
    let enqueue;
    const following = controller(Note, {
      owns: [{ kind: later.Note, optional: true }],
      reads: [Secret, Namespace],
      sources: [(given) => void (enqueue = given)],
      async reconcile({ metadata: { name } }, context) {
        const { metadata } = await context.track(Namespace, { name: t.namespace });
        const text = atob((await context.track(Secret, { name }))?.data.text ?? '');
        seen.push(`${metadata.name} ${text}`);
        if (context.isServed(later.Note)) await context.ensure(later.Note, { metadata: { name }, spec: { text } });
        await context.prune();
      },
    });
    await using running = await run({ kinds: [Note], controllers: [following], namespace: t.namespace });
    for (const act of [
      () => put(note('following', '')),
      () => t.kubectl(['create', 'secret', 'generic', 'following', '--from-literal=text=found']),
      () => enqueue({ name: 'following' }),
      () => t.install(later.Note.crd),
    ]) {
      act();
      await running.settled();
    }
    expect(seen).toEqual(['', 'found', 'found', 'found'].map((text) => `${t.namespace} ${text}`));
    expect(t.stored(later.resource, 'following').spec).toEqual({ text: 'found' });
    expect(complaints(running)).toEqual([]);
  });

  test('suffice for a cluster-scoped kind with children in some namespaces', async () => {
    const { Note, note } = defineNotes({ scope: 'Cluster' });
    const namespaces = [unique('one'), unique('two')];
    const spreading = controller(Note, {
      owns: [ConfigMap],
      async reconcile({ spec }, context) {
        for (const namespace of namespaces)
          await context.ensure(ConfigMap, { metadata: { name: 'spread', namespace }, data: spec });
        context.event('Normal', 'Spread', 'to both');
      },
    });
    await using running = await run({ kinds: [Note], controllers: [spreading], namespaces });
    put(note('spread', 'wide'));
    await running.settled();
    expect(t.stored('configmap', 'spread', '-n', namespaces[1]).data).toEqual({ text: 'wide' });
    expect(t.stored('events', '-n', 'default', '--field-selector=reason=Spread').items).toHaveLength(1);
    expect(complaints(running)).toEqual([]);
  });

  test.each([
    [
      'a kind that it does not declare',
      (context) => context.get(Secret, { name: 'login' }),
      /cannot get resource "secrets".*`reads`/s,
    ],
    [
      'a Role that gives what it does not hold',
      (context) => context.ensure(Role, { metadata: { name: 'wider' }, rules: [pods] }),
      /not currently held.*`grants`/s,
    ],
  ])('do not reach %s', async (_, act, message) => {
    const { Note, note } = defineNotes();
    const reconcile = async (_, context) => void (await act(context));
    await using running = await run({
      kinds: [Note],
      controllers: [controller(Note, { owns: [Role], backoff: { initial: 5000 }, reconcile })],
    });
    put(note('lacking', 'text'));
    const error = await rejectionOf(running.settled());
    expect(error.message).toContain(`Note ${t.namespace}/lacking`);
    expect(error.message).toMatch(message);
    expect(error.cause).toBeInstanceOf(ForbiddenError);
    expect(complaints(running)[0].error).toBe(error.cause);
  });
});

test('a certificate from elsewhere is not waited for', async () => {
  const webhooks = [refusing(Secret, () => true)];
  await using _ = await run({ webhooks, certificate: { secret: 'absent', certManager: 'absent' } });
  expect((await rejectionOf(t.api(Secret).create({ metadata: { name: 'any' } }))).message).toContain('is refused');
});

test('as in a cluster, it starts on its installed objects, and has them trust a certificate for its Service', async () => {
  const name = unique('installed');
  const { NewerNote, resource } = defineNotes();
  const installed = operator({ name, kinds: [NewerNote], controllers: [copying(NewerNote)] });
  await t.cluster.ensureAll(installed.objects({ namespace: t.namespace }), { wait: true });
  onTestFinished(() => void t.kubectl(['delete', 'mutatingwebhookconfiguration', name]));
  const account = await t.connect({ impersonate: { user: `system:serviceaccount:${t.namespace}:${name}` } });
  const useBothRoles = () =>
    account.findAll([
      { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name: resource },
      { apiVersion: 'v1', kind: 'Secret', namespace: t.namespace, name: `${name}-certificates` },
    ]);
  await expect.poll(async () => (await useBothRoles()).every((found) => found?.live)).toBe(true);
  const listen = { host: '127.0.0.1', port: 0 };
  await using running = await installed.start(account, { ...quiet, listen });

  const { caBundle } = t.stored('crd', resource).spec.conversion.webhook.clientConfig;
  const servername = `${name}.${t.namespace}.svc`;
  const socket = tls.connect({ host: listen.host, port: running.port, ca: atob(caBundle), servername });
  await once(socket, 'secureConnect');
  expect(socket.authorized).toBe(true);
  socket.destroy();
});

test('a controller that cannot start stops the others, and leaves no webhook behind', async () => {
  const { Note } = defineNotes();
  const logs = [];
  const broken = copying(Note, { name: 'broken', fieldSelector: 'spec.unknown=1' });
  const options = { name: 'broken', kinds: [Note], webhooks: [refusing(ConfigMap, () => true)] };
  const starting = t.access.run(operator({ ...options, controllers: [copying(Note), broken] }), {
    log: (entry) => logs.push(entry),
  });
  expect((await rejectionOf(starting)).message).toContain('spec.unknown');
  const count = (message) => logs.filter((entry) => entry.message === message).length;
  expect(count('Stopped')).toBe(count('Started'));
  expect(webhookConfigurations()).toBe('');
  await (await run(options)).stop();
});

test('it goes on after a restart of the API server', async () => {
  const { NewerNote, note } = defineNotes();
  const webhooks = [refusing(NewerNote, ({ spec }) => spec.body === 'bad')];
  await using running = await run({ kinds: [NewerNote], controllers: [copying(NewerNote)], webhooks });
  await t.access.restartApiServer();
  await running.settled();
  expect((await rejectionOf(t.cluster.ensureAll([note('restarted', 'bad')]))).message).toContain('is refused');
  await t.cluster.ensureAll([note('restarted', 'after')]);
  await running.settled();
  expect(t.stored('configmap', 'restarted').data).toEqual({ text: 'after' });
});

describe('on Kubernetes 1.21, with its controllers', () => {
  let lab;
  beforeAll(async () => void (lab = await startCluster({ version: '1.21' })));
  afterAll(() => lab.stop());

  test('it admits and converts, and the garbage collector knows its kind without waiting for its next look', async () => {
    const { Note, NewerNote } = defineNotes();
    const webhooks = [admission(NewerNote, { mutate: (note) => void (note.spec.body = note.spec.body.trim()) })];
    const notes = operator({ name: 'notes', kinds: [NewerNote], controllers: [copying(NewerNote)], webhooks });
    await using running = await lab.run(notes, quiet);
    const child = () => lab.cluster.api(ConfigMap).find({ name: 'old' });
    await lab.cluster.api(Note).ensure({ metadata: { name: 'old' }, spec: { text: ' hello ' } });
    await running.settled();
    expect((await child()).data).toEqual({ text: 'hello' });

    await lab.cluster.api(Note).remove({ name: 'old' });
    await expect.poll(child, { timeout: 15_000 }).toBeUndefined();
  });

  test('the end of the cluster ends it, and waits for no reconcile', async () => {
    const entered = Promise.withResolvers();
    function reconcile(_, { signal }) {
      entered.resolve();
      return once(signal, 'abort');
    }
    const stuck = operator({
      name: 'stuck',
      controllers: [controller(ConfigMap, { drainTimeout: 600_000, reconcile })],
    });
    const running = await lab.run(stuck, quiet);
    await entered.promise;
    const settling = rejectionOf(running.settled());
    await lab.stop();
    await running.done;
    expect((await settling).message).toContain('the cluster was stopped');
    expect((await rejectionOf(lab.run(stuck))).message).toContain('the cluster was stopped');
  });
});
