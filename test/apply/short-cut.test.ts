import { Deployment } from '@perkind/deployment';
import { Service } from '@perkind/service';
import { ServiceAccount } from '@perkind/service-account';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { Resource } from '../../packages/core/src/api/resource.ts';
import { sessionsByClosedSignal } from '../../packages/core/src/client/open-sessions.ts';
import { write } from '../../packages/core/src/api/write.ts';
import { canonicalQuantity } from '../../packages/core/src/apply/ownership/canonical-quantity.ts';
import { fingerprintOf } from '../../packages/core/src/apply/ownership/fingerprint.ts';
import { isApplyNeedless } from '../../packages/core/src/apply/ownership/needless-apply.ts';
import { comparableContent } from '../../packages/core/src/util/content.ts';
import { digestOf } from '../../packages/core/src/util/digest.ts';
import { useOwnCluster } from '../support/cluster.ts';
import * as subjects from './short-cut-subjects.ts';

const t = useOwnCluster({ controllers: false });
const managers = ['perkind'];
const kinds = { Deployment, Service, Thing: undefined };

beforeAll(async () => {
  t.install(subjects.thingDefinition('example.com'));
  kinds.Thing = await t.cluster.discover({ kind: 'Thing', apiVersion: 'example.com/v1' });
});

/** The object less one field or item, or with one list reversed. */
function mutated(value, steps) {
  const keys = typeof value === 'object' && value ? Object.keys(value) : [];
  if (!keys.length) return value;
  const [step, ...rest] = steps;
  const key = keys[step % keys.length];
  const isLast = !rest.length || typeof value[key] !== 'object';
  if (Array.isArray(value) && isLast) return step % 2 ? value.toReversed() : value.toSpliced(Number(key), 1);
  const copy = Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: mutated(value[key], rest) });
  if (isLast) delete copy[key];
  return copy;
}

const SPELLINGS = [0.5, '0.5', '500m', '1Gi', '1024Mi', 1073741824];

/** The object with each quantity, and each text that looks like one, swapped for one of much the same amount. */
function respelt(object, shift) {
  return JSON.parse(JSON.stringify(object), (_, value) => {
    const index = SPELLINGS.indexOf(value);
    return index < 0 ? value : SPELLINGS[index - (index % 3) + ((index + shift) % 3)];
  });
}

/** The object with one more field in its content, if another object has one that it lacks. */
function widened(object, other, side) {
  const added = Object.entries(other[side]).find(([key]) => !(key in object[side]));
  return added ? { ...object, [side]: { ...object[side], [added[0]]: added[1] } } : object;
}

test.each([
  ['Deployment', 'spec', subjects.deployments],
  ['Service', 'spec', subjects.services],
  ['Thing', 'spec', subjects.things],
  ['Service', 'status', subjects.serviceStatuses],
  ['Thing', 'status', subjects.thingStatuses],
])('the %s, its %s: whenever an apply is said to be needless, the server agrees', async (name, side, body) => {
  const kind = kinds[name];
  const subresource = side === 'status' ? side : undefined;
  const resourceOf = (fieldManager) =>
    new Resource({ ...sessionsByClosedSignal.get(t.cluster.closed), fieldManager }, kind);
  const contentOf = (object) => object && (subresource ? object.status : comparableContent(kind, object));
  const modes = subresource ? ['no evidence'] : ['no evidence', 'wasApplied', 'fingerprint'];
  const answers = [];

  async function check([first, second, interference, mutations], index) {
    const address = { name: `${side}-${index}`, namespace: t.namespace };
    const whole = (part) => ({
      apiVersion: resourceOf().apiVersion,
      kind: kind.kind,
      ...part,
      metadata: { ...part.metadata, ...address },
    });
    const send = (manager, how, part, options = {}) =>
      write(
        resourceOf(manager),
        address,
        { how, body: whole(part), force: how === 'apply' || undefined, subresource, ...options },
        { warn() {} },
      ).then(
        ({ object }) => object,
        () => undefined,
      );

    if (subresource) {
      const spec = name === 'Service' ? { ports: [{ port: 80 }] } : {};
      await send('creator', 'apply', { spec }, { subresource: undefined });
    }
    const applied = await send('perkind', 'apply', first);
    if (!applied) return;
    const fingerprint = fingerprintOf(whole(first), digestOf(whole(first)), applied, managers);

    let live = applied;
    if (interference) {
      const [how, drift] = interference;
      const edited = { ...live, [side]: mutated(live[side], drift) };
      const ways = {
        same: () => send('other', 'apply', first),
        update: () => send('other', 'update', edited),
        ownPatch: () => send('perkind', 'merge', second),
      };
      live = (await (ways[how]?.() ?? send('other', how, second))) ?? live;
    }

    const variants = [respelt(first, 1), respelt(first, 2), widened(first, second, side)];
    const candidates = [first, ...variants, ...mutations.map((steps) => mutated(first, steps))];
    for (const part of new Map(candidates.map((each) => [digestOf(each), each])).values()) {
      const desired = whole(part);
      const digest = digestOf(desired);
      const evidence = {
        'no evidence': {},
        wasApplied: { wasApplied: digest === digestOf(whole(first)) },
        fingerprint: { stored: { fingerprint, digest } },
      };
      const apply = { kind, desired, live, managers, subresource };
      const proving = modes.filter((mode) => isApplyNeedless(apply, evidence[mode]));
      if (evidence.wasApplied.wasApplied) answers.push(proving);
      if (!proving.length) continue;
      const result = await send('perkind', 'apply', part, { check: true });
      expect(contentOf(result), JSON.stringify({ proving, desired, live })).toEqual(contentOf(live));
    }
  }

  const steps = fc.array(fc.nat(20), { minLength: 2, maxLength: 8 });
  const how = fc.constantFrom('apply', 'merge', 'strategic', 'same', 'update', 'ownPatch');
  const interference = fc.option(fc.tuple(how, steps), { freq: 3 });
  const cases = fc.tuple(body, body, interference, fc.array(steps, { minLength: 6, maxLength: 6 }));
  for (const [index, each] of (await fc.sample(cases, { seed: 11, numRuns: 60 })).entries()) await check(each, index);

  for (const mode of modes) {
    const proved = answers.filter((proving) => proving.includes(mode)).length;
    expect(Math.min(proved, answers.length - proved), mode).toBeGreaterThan(5);
  }
});

test('a quantity is spelt as the server stores it', async () => {
  const numbers = [
    '0',
    '1',
    '01',
    '.5',
    '0.5',
    '0.25',
    '1.5',
    '1.50',
    '1.0',
    '1.125',
    '0.1',
    '12',
    '1000',
    '1024',
    '1536',
  ];
  const units = ['', 'm', 'k', 'M', 'G', 'T', 'Ki', 'Mi', 'Gi', 'Ti', 'e3'];
  const given = [0.5, 2, 1000, 1e6, 1073741824, ...numbers.flatMap((number) => units.map((unit) => number + unit))];
  const known = given.filter((quantity) => canonicalQuantity(quantity) !== undefined);
  const containers = known.map((cpu, index) => ({ name: `c${index}`, image: 'none', resources: { limits: { cpu } } }));
  const labels = { app: 'x' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  const { object } = await t.api(Deployment).ensure({ metadata: { name: 'amounts' }, spec }, { check: true });
  const stored = object.spec.template.spec.containers.map(({ resources }) => resources.limits.cpu);
  expect(stored).toEqual(known.map(canonicalQuantity));
  expect(known.length).toBeGreaterThan(100);
});

test('values that the server rewrites cost no write and no schema, and a write would have changed nothing', async () => {
  const objects = subjects.REWRITTEN.map((object) => ({
    ...object,
    metadata: { ...object.metadata, name: 'rewritten' },
  }));
  await t.cluster.ensureAll(objects);

  const cluster = await t.connect();
  const costly = [];
  cluster.onRequest(({ method, path }) => {
    if (method !== 'GET' || path.startsWith('/openapi')) costly.push(`${method} ${path}`);
  });
  const { results } = await cluster.ensureAll(objects);
  expect(costly).toEqual([]);

  const list = { apiVersion: 'v1', kind: 'List', items: objects };
  const flags = ['--server-side', '--field-manager=perkind', '--dry-run=server', '--validate=false', '-o', 'json'];
  const { items } = JSON.parse(t.kubectl(['apply', ...flags, '-f', '-'], list));
  const content = (object) => comparableContent({ subresources: ['status'] }, object);
  expect(items.map(content)).toEqual(results.map(({ object }) => content(object)));
});

test('an object that declares nothing needs no write, unless we still own a field of it', async () => {
  const api = t.api(ServiceAccount);
  const desired = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'bare' } };
  const isNeedless = (live) => isApplyNeedless({ kind: ServiceAccount, desired, live, managers });
  const labelled = await api.ensure({ metadata: { name: 'bare', labels: { a: 'b' } } });
  expect(isNeedless(labelled.object)).toBe(false);
  const { action, object } = await api.ensure(desired);
  expect([action, isNeedless(object)]).toEqual(['updated', true]);
});

test('an empty list that is new in a status is written, though nobody will own it', async () => {
  const api = t.api(kinds.Thing);
  await api.ensure({ metadata: { name: 'empty' } });
  await api.status.ensure({ name: 'empty' }, { isOn: true });
  await api.status.ensure({ name: 'empty' }, { isOn: true, items: [] });
  expect(t.stored('things', 'empty').status).toMatchObject({ items: [] });
});
