import { explain } from '@perkind/core/ops';
import { beforeAll, describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment, FREE_FORM, objectOf } from '../support/objects.ts';

const t = useSharedCluster();
const group = `${unique('status')}.example.com`;
const listOf = (items, more = {}) => ({ type: 'array', items, ...more });
const conditions = listOf(FREE_FORM);
const withStatus = (kind, status, version = {}) =>
  crdOf(kind, group, FREE_FORM, {
    root: { properties: { spec: FREE_FORM, status: objectOf(status) } },
    subresources: { status: {} },
    ...version,
  });
const column = (jsonPath) => ({ additionalPrinterColumns: [{ name: 'Shown', type: 'string', jsonPath }] });
const custom = (kind, name, spec = {}) => ({ apiVersion: `${group}/v1`, kind, metadata: { name }, spec });
const report = (kind, name, status) => t.setStatus(`${kind.toLowerCase()}s.${group}`, name, status);
const explainOne = (kind) => explain(t.cluster, { apiVersion: `${group}/v1`, kind, name: 'one' });
const waitFor = (objects, wait) => t.cluster.ensureAll(objects, { wait });

beforeAll(() =>
  t.install(
    withStatus('Canary', { observedGeneration: { type: 'string' }, conditions }),
    withStatus('Path', { parents: listOf(objectOf({ parentRef: FREE_FORM, conditions })) }),
    withStatus('Quiet', { conditions }, column('.spec.host')),
    withStatus('Late', { conditions }),
    withStatus('Printed', { conditions }, column('.status.conditions[0].reason')),
    withStatus('Documented', { conditions: listOf(FREE_FORM, { description: 'The known type is `Ready`.' }) }),
    withStatus('Reported', { conditions }),
  ),
);

test('an observedGeneration in text counts', async () => {
  await t.cluster.ensureAll([custom('Canary', 'one', { image: 'a' })]);
  report('Canary', 'one', { observedGeneration: '1', conditions: [{ type: 'Available', status: 'True' }] });
  await expect(waitFor([custom('Canary', 'one', { image: 'b' })], { timeout: 200 })).rejects.toThrow(
    'not yet seen generation 2',
  );
});

test.each([undefined, 'Accepted'])(
  'with the condition %s, a route is ready once its parent accepts it',
  async (condition) => {
    const route = custom('Path', unique('route'), { parentRefs: [{ name: 'edge' }] });
    const accepted = (status) =>
      report('Path', route.metadata.name, {
        parents: [{ parentRef: { name: 'edge' }, conditions: [{ type: 'Accepted', status }] }],
      });
    await expect(waitFor([route], { condition, timeout: 200 })).rejects.toThrow('timed out');
    accepted('False');
    await expect(waitFor([route], { condition, timeout: 200 })).rejects.toThrow('for edge, Accepted is False');
    accepted('True');
    expect((await waitFor([route], { condition })).results[0].warnings).toEqual([]);
  },
);

describe.concurrent('an object with no status', () => {
  test('is taken for ready, with a warning, if nothing promises one', async () => {
    const { results } = await waitFor([custom('Quiet', 'one')], { timeout: 8000 });
    expect(results[0].warnings).toEqual([expect.stringMatching(/^Quiet .*one: it got no status.*taken for ready/)]);
    expect(await explainOne('Quiet')).toMatchObject({
      ready: true,
      reason: expect.stringContaining('taken for ready'),
    });
  });

  test('is not, if its printer columns, its schema or another of its kind do', async () => {
    await t.cluster.ensureAll([custom('Reported', 'older')]);
    report('Reported', 'older', { conditions: [] });
    const objects = ['Printed', 'Documented', 'Reported'].map((kind) => custom(kind, 'one'));
    const { results } = await rejectionOf(waitFor(objects, { timeout: 4500 }));
    expect(results.map(({ error }) => error?.message)).toEqual(
      objects.map(() => expect.stringContaining('no controller has reported')),
    );
    for (const { kind } of objects)
      expect(await explainOne(kind)).toEqual({
        ready: false,
        reason: 'no controller has reported its status yet',
        causes: [],
      });
  });

  test('is judged by a status that comes while the rest of the set is waited for', async () => {
    const waiting = waitFor([custom('Late', 'one'), deployment('operator', { replicas: 1 })], true);
    await expect.poll(() => t.stored(`lates.${group}`, 'one')).toBeDefined();
    report('Late', 'one', { conditions: [{ type: 'Stalled', status: 'True' }] });
    t.kubectl(['scale', 'deployment', 'operator', '--replicas=0']);
    await expect(waiting).rejects.toThrow('Stalled is True');
  });
});

test('a condition that no awaited object can have gives a warning', async () => {
  const [warnings, warning] = [[], expect.stringContaining('cannot have the condition Available')];
  const wait = { condition: 'Available' };
  const api = (await t.connect({ onWarning: (text) => warnings.push(text) })).api(
    await t.cluster.discover({ kind: 'ConfigMap' }),
  );
  expect((await api.ensure(configMap('plain'), { wait })).warnings).toEqual([warning]);
  await api.waitFor({ name: 'plain' }, wait);
  expect(warnings).toEqual([warning]);
  const warningsOf = async (objects) => (await waitFor(objects, wait)).results.flatMap((entry) => entry.warnings);
  expect(await warningsOf([configMap('plain')])).toEqual([warning]);
  expect(await warningsOf([configMap('plain'), deployment('available')])).toEqual([]);
});
