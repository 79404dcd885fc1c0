import childProcess from 'node:child_process';
import net from 'node:net';
import { ConfigMap } from '@perkind/config-map';
import { define, ForbiddenError, ValidationError } from '@perkind/core';
import { defineKind, field } from '@perkind/core/crd';
import { controller, TerminalError } from '@perkind/core/operator';
import { memoryCluster, reconcileOnce } from '@perkind/core/testing';
import { Deployment } from '@perkind/deployment/snake';
import { Secret } from '@perkind/secret';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';

const t = useSharedCluster();

const kindOf = (kind, spec) =>
  defineKind({
    group: `${unique('g')}.example`,
    kind,
    versions: {
      v1: {
        spec,
        status: z.object({
          observedGeneration: z.int().optional(),
          greeting: z.string().max(9).optional(),
          conditions: field.conditions().optional(),
        }),
      },
    },
  });
const Site = kindOf(
  'Site',
  z.object({
    pages: z
      .array(z.object({ name: z.string(), text: z.string().default('empty') }))
      .default([{ name: 'index', text: 'hi' }]),
    title: z.string().max(9).optional(),
    fault: z.string().optional(),
  }),
);
const Mirror = kindOf('Mirror', z.object({ title: z.string().optional(), copies: z.int32().default(2) }));
const site = (spec = {}, metadata = {}) => ({ metadata: { name: 'a', ...metadata }, spec });

const FAULTS = {
  terminal: () => Promise.reject(new TerminalError('BadTitle', 'no')),
  misspelt: (context) => context.ensure(ConfigMap, { metadata: { name: 'b' }, date: {} }),
  invalid: (context) => context.setStatus({ greeting: 'far too long' }),
  immutable: (context) => context.ensure(ConfigMap, configMap('frozen', { key: 'other' })),
  foreign: (context) => context.remove(ConfigMap, { name: 'frozen' }),
};
const sites = controller(Site, {
  owns: [ConfigMap, { kind: Mirror, optional: true }],
  reads: [Secret],
  finalizer: { name: 'example.com/dns', cleanUp: (_, context) => context.event('Normal', 'Released', 'dns') },
  async reconcile({ metadata: { name }, spec: { pages, title, fault } }, context) {
    await FAULTS[fault]?.(context);
    const login = await context.track(Secret, { name: 'login' });
    for (const page of pages) await context.ensure(ConfigMap, configMap(page.name, { text: page.text, title }));
    if (title && context.isServed(Mirror)) await context.ensure(Mirror, { metadata: { name }, spec: { title } });
    const pruned = await context.prune();
    context.event('Normal', 'Published', `${pages.length} pages, and ${pruned.length} fewer`);
    await context.setStatus({ greeting: login && atob(login.data.user), conditions: [context.childrenReady()] });
    return { requeueAfter: 60_000 };
  },
});

const VARYING = [
  'uid',
  'resourceVersion',
  'creationTimestamp',
  'managedFields',
  'lastTransitionTime',
  'perkind.dev/applied',
];
const comparable = (value) =>
  JSON.parse(JSON.stringify(value, (key, inner) => (VARYING.includes(key) ? undefined : inner)));
const byName = (objects) => objects.toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name));

test('each of a series of reconciles comes to the same as on a real server', async () => {
  const { namespace } = t;
  t.install(Site.crd, Mirror.crd);
  const others = [
    define(Secret, { metadata: { name: 'login', namespace }, stringData: { user: 'jane' } }),
    define(ConfigMap, { ...configMap('frozen', { key: 'value' }, { namespace }), immutable: true }),
  ];
  await t.cluster.ensureAll(others);
  const operator = { kinds: [Site], controllers: [sites] };
  const seen = new Set();
  const errors = [];
  let last;
  for (const spec of [
    {},
    { title: 'Shop', pages: [{ name: 'index' }, { name: 'cart', text: 'buy' }] },
    ...Object.keys(FAULTS).map((fault) => ({ fault })),
    { pages: [{ name: 'cart' }] },
  ]) {
    const { metadata } = (await t.api(Site).ensure(site({ fault: undefined, pages: [{ name: 'index' }], ...spec })))
      .object;
    const ending = await sites.runOnce(t.cluster, { name: 'a', namespace }, { operator, log() {} });
    const object = site(
      { pages: [{ name: 'index' }], ...spec },
      { ...last?.object.metadata, namespace, generation: metadata.generation },
    );
    last = await reconcileOnce(
      sites,
      { ...object, status: last?.status },
      { existing: [...others, ...(last?.children ?? [])] },
    );

    const { items } = t.stored(`sites.${Site.group},mirrors.${Mirror.group},configmaps,events`);
    const events = items.filter(
      ({ kind, metadata }) => kind === 'Event' && !seen.has(metadata.name) && seen.add(metadata.name),
    );
    const children = items.filter(({ metadata }) => metadata.ownerReferences);
    // The words of a refusal differ.
    const withoutWords = (value) =>
      JSON.stringify(comparable(value), (key, inner) => (key === 'message' && ending.error ? '' : inner));
    const real = [items[0], byName(children), events.map(({ type, reason, message }) => ({ type, reason, message }))];
    expect(JSON.parse(withoutWords([last.object, byName(last.children), last.events]))).toEqual(
      JSON.parse(withoutWords(real)),
    );
    expect([last.requeueAfter, last.error?.name]).toEqual([ending.requeueAfter, ending.error?.name]);
    errors.push(last.error?.name);
  }
  expect(errors.filter(Boolean)).toEqual([
    'TerminalError',
    'UnknownFieldError',
    'InvalidError',
    'ImmutableFieldError',
    'ConflictError',
  ]);
  expect(last.removed.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual(['ConfigMap index', 'Mirror a']);
  expect(last.status).toMatchObject({ greeting: 'jane', conditions: [{ status: 'True' }] });
});

test('it starts no program and opens no socket, and gives children in their casing', async () => {
  const spies = [
    vi.spyOn(net.Socket.prototype, 'connect'),
    vi.spyOn(net.Server.prototype, 'listen'),
    vi.spyOn(childProcess.ChildProcess.prototype, 'spawn'),
  ];
  const webs = controller(Site, {
    owns: [Deployment],
    async reconcile(_, context) {
      await context.ensure(Deployment, deployment('web', { replicas: 2, minReadySeconds: 5 }));
      await context.setStatus({ conditions: [context.childrenReady()] });
    },
  });
  const first = await reconcileOnce(webs, site());
  expect([first.child(Deployment).spec.min_ready_seconds, first.status.conditions[0].status]).toEqual([5, 'False']);
  expect(() => first.child(Deployment, 'db')).toThrow(
    'There is no child Deployment db; the children are: Deployment web',
  );
  const status = { observed_generation: 1, replicas: 2, updated_replicas: 2, available_replicas: 2 };
  const existing = [define(Deployment, { ...first.child(Deployment), status })];
  expect((await reconcileOnce(webs, site(), { existing })).status.conditions[0].status).toBe('True');
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test('it cleans up for an object that is being deleted, and does without a kind', async () => {
  const going = site({}, { deletionTimestamp: '2030-01-01T00:00:00Z', finalizers: ['example.com/dns'] });
  expect(await reconcileOnce(sites, going)).toMatchObject({ object: undefined, events: [{ reason: 'Released' }] });
  const { children, error } = await reconcileOnce(sites, site({ title: 'Shop' }), { notServed: [Mirror] });
  expect([children.map(({ kind }) => kind), error]).toEqual([['ConfigMap'], undefined]);
});

test('it refuses what production would', async () => {
  const lacking = controller(Site, { reconcile: (_, context) => context.ensure(ConfigMap, configMap('b')) });
  const { error } = await reconcileOnce(lacking, site());
  expect([error, error.message]).toEqual([
    expect.any(ForbiddenError),
    expect.stringMatching(/add the kind to `reads` or `owns`/),
  ]);
  await expect(reconcileOnce(sites, site({ title: 'far too long' }))).rejects.toThrow(ValidationError);
  await expect(reconcileOnce(sites, site({ titel: '' }))).rejects.toThrow(/did you mean "title"/);
  await expect(reconcileOnce(sites, site(), { existing: [{ metadata: { name: 'b' } }] })).rejects.toThrow(
    /needs an apiVersion/,
  );
  await expect(reconcileOnce(sites, site(), { existing: [define(Site, site())] })).rejects.toThrow(/given twice/);
  await expect(reconcileOnce({}, site())).rejects.toThrow(/takes what `controller` returns/);
  const needing = controller(Site, { owns: [Mirror], reconcile() {} });
  await expect(reconcileOnce(needing, site(), { notServed: [Mirror] })).rejects.toThrow(/optional: true/);
  const selective = controller(Site, { labelSelector: 'mine', reconcile() {} });
  await expect(reconcileOnce(selective, site())).rejects.toThrow(/is not among the objects/);
});

test('a memory cluster serves the plain verbs, and says what it does not', async () => {
  await using cluster = await memoryCluster({
    objects: [configMap('a', {}, { labels: { mine: '' } }), configMap('b')],
  });
  const maps = cluster.api(ConfigMap);
  const watching = maps.watch({ labelSelector: 'mine' })[Symbol.asyncIterator]();
  const next = async () => watching.next().then(({ value }) => `${value.type} ${value.object.metadata.name}`);
  expect(await next()).toBe('ADDED a');
  await maps.patch({ name: 'b' }, { metadata: { labels: { mine: '' } } });
  await maps.remove({ name: 'a' });
  expect([await next(), await next()]).toEqual(['ADDED b', 'DELETED a']);
  await watching.return();
  await expect(maps.create(configMap('b'))).rejects.toThrow(/already exists/);
  await maps.ensure(configMap('c'), { check: true });
  expect(cluster.objects().map(({ metadata }) => metadata.name)).toEqual(['b']);
  await expect(cluster.request('/version')).rejects.toThrow(/needs a real API server/);
  await expect(cluster.openStream('/api', [])).rejects.toThrow(/needs a real API server/);
});
