import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lease } from '@perkind/lease/snake';
import { expect, test } from 'vitest';
import { MICRO_TIMES } from '../../packages/core/src/api/micro-time.ts';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { ROOT } from '../support/files.ts';

const t = useSharedCluster();

test.each([
  ['2024-01-01T00:00:00.123Z', '2024-01-01T00:00:00.123000Z'],
  [new Date('2024-01-01T00:00:00.120Z'), '2024-01-01T00:00:00.120000Z'],
  ['2024-01-01T02:00:00+02:00', '2024-01-01T00:00:00.000000Z'],
  ['2024-01-01T00:00:00.123456789Z', '2024-01-01T00:00:00.123456Z'],
])('the time %s is stored by every kind of write', async (time, stored) => {
  const name = unique('time');
  await t.api(Lease).create({ metadata: { name }, spec: { acquire_time: time } });
  await t.api(Lease).patch({ name }, { spec: { renew_time: time } });
  expect(t.stored('lease', name).spec).toEqual({ acquireTime: stored, renewTime: stored });
  const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name } };
  const set = await t.cluster.ensureAll([{ ...lease, spec: { acquireTime: time, renewTime: time } }]);
  expect(set.changed).toBe(false);
});

test('every MicroTime field of the newest bundled spec is listed', () => {
  const { schemas } = JSON.parse(readFileSync(join(ROOT, 'specs/v1.34/openapi.json'), 'utf8')).components;
  const inSpec = Object.values(schemas).flatMap(({ properties = {} }) =>
    Object.keys(properties).filter((name) => properties[name].allOf?.[0].$ref.endsWith('.MicroTime')),
  );
  const listed = Object.values(MICRO_TIMES).flatMap((paths) => paths.map((path) => path.at(-1)));
  expect(inSpec.length).toBeGreaterThan(0);
  expect(listed).toEqual(expect.arrayContaining([...new Set(inSpec)]));
});
