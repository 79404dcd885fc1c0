import { isDeepStrictEqual } from 'node:util';
import { Deployment } from '@perkind/deployment';
import { Service } from '@perkind/service';
import { ServiceAccount } from '@perkind/service-account';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { write } from '../../packages/core/src/api/write.ts';
import { Resource } from '../../packages/core/src/api/resource.ts';
import { getSession } from '../../packages/core/src/api/session.ts';
import { comparableContent } from '../../packages/core/src/util/content.ts';
import { isAlreadyApplied } from '../../packages/core/src/apply/ownership/skip-apply.ts';
import { useOwnCluster } from '../support/cluster.ts';

const t = useOwnCluster({ controllers: false });

const some = (fields) =>
  fc
    .tuple(
      fc.record(fields),
      fc.subarray(Object.keys(fields), { minLength: 1, maxLength: Math.min(2, Object.keys(fields).length) }),
    )
    .map(([all, names]) => Object.fromEntries(names.map((name) => [name, all[name]])));
const of = fc.constantFrom;
const keyed = (key, names, fields, minLength = 0) =>
  fc
    .shuffledSubarray(names, { minLength })
    .chain((chosen) => fc.tuple(...chosen.map((name) => some(fields).map((item) => ({ [key]: name, ...item })))));
const map = some({ a: of('1', '2', ''), b: of('1') });
const metadata = some({
  labels: map,
  annotations: map,
  finalizers: fc.shuffledSubarray(['example.com/a', 'example.com/b']),
});

const containers = keyed(
  'name',
  ['one', 'two'],
  {
    args: of([], ['a'], ['a', 'b'], ['b', 'a']),
    env: keyed('name', ['A', 'B'], { value: of('1', '2', '') }),
    ports: keyed('containerPort', [53, 80], { protocol: of('TCP', 'UDP') }),
    resources: some({ limits: some({ cpu: of('500m', 0.5, '1'), memory: of('1Gi', '1024Mi') }) }),
    securityContext: some({ privileged: fc.boolean() }),
  },
  1,
).map((list) => list.map((container) => ({ image: 'example.invalid/app:1', ...container })));

const SPECS = [
  [
    Deployment,
    fc
      .tuple(
        some({ replicas: of(0, 1, null), paused: fc.boolean(), strategy: some({ type: of('RollingUpdate') }) }),
        some({ nodeSelector: map }),
        containers,
      )
      .map(([spec, pod, list]) => ({
        ...spec,
        selector: { matchLabels: { app: 'x' } },
        template: { metadata: { labels: { app: 'x' } }, spec: { ...pod, containers: list } },
      })),
  ],
  [
    Service,
    fc
      .tuple(
        some({ selector: map, sessionAffinity: of('None') }),
        keyed('port', [53, 80], { protocol: of('TCP', 'UDP'), targetPort: of(8080, 'http') }, 1),
      )
      .map(([spec, ports]) => ({ ...spec, ports: ports.map((port) => ({ name: `p${port.port}`, ...port })) })),
  ],
];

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

test.each(SPECS.map(([kind, spec]) => [kind.kind, kind, spec]))(
  '%s: whenever the short cut says "nothing to do", the server agrees',
  async (_, kind, spec) => {
    const call = { warn() {} };
    const body = fc.record({ metadata, spec }, { noNullPrototype: true });
    const steps = fc.array(fc.nat(20), { minLength: 2, maxLength: 8 });
    const interference = fc.option(fc.tuple(of('apply', 'merge', 'strategic', 'same', 'update'), body, steps), {
      freq: 2,
    });
    const resourceOf = (fieldManager) => new Resource({ ...getSession(t.cluster), fieldManager }, kind);
    const tally = { taken: 0, declined: 0 };

    const cases = fc.tuple(body, interference, fc.array(steps, { minLength: 6, maxLength: 6 }));
    for (const [index, [first, other, mutation]] of (await fc.sample(cases, { seed: 11, numRuns: 150 })).entries()) {
      const address = { name: `case-${index}`, namespace: t.namespace };
      const whole = (part) => ({
        apiVersion: resourceOf().apiVersion,
        kind: kind.kind,
        ...part,
        metadata: { ...part.metadata, ...address },
      });
      const send = (manager, how, part, check) =>
        write(
          resourceOf(manager),
          address,
          { how, body: whole(part), force: how === 'apply' || undefined, check },
          call,
        ).then(
          ({ object }) => object,
          () => undefined,
        );

      let live = await send('perkind', 'apply', first);
      if (other) {
        const [how, theirs, drift] = other;
        const edited = { ...live, spec: mutated(live.spec, drift) };
        live =
          (await (how === 'same'
            ? send('other', 'apply', first)
            : send('other', how, how === 'update' ? edited : theirs))) ?? live;
      }
      for (const desired of [first, ...mutation.map((path) => mutated(first, path))]) {
        const isProved = isAlreadyApplied(whole(desired), live, ['perkind']);
        tally[isProved ? 'taken' : 'declined']++;
        if (!isProved) continue;
        const applied = await send('perkind', 'apply', desired, true);
        expect(
          applied && isDeepStrictEqual(comparableContent(kind, applied), comparableContent(kind, live)),
          JSON.stringify({ desired, live }),
        ).toBe(true);
      }
    }
    expect(Math.min(tally.taken, tally.declined)).toBeGreaterThan(20);
  },
);

test('an object that declares nothing needs no write, unless we still own a field of it', async () => {
  const api = t.api(ServiceAccount);
  const bare = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'bare' } };
  const labelled = await api.ensure({ metadata: { name: 'bare', labels: { a: 'b' } } });
  expect(isAlreadyApplied(bare, labelled.object, ['perkind'])).toBe(false);
  const { action, object } = await api.ensure(bare);
  expect([action, isAlreadyApplied(bare, object, ['perkind'])]).toEqual(['updated', true]);
});
