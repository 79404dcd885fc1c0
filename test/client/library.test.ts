import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigMap } from '@perkind/config-map';
import { ApiError, ConflictError, NotFoundError, PerkindError, SetError, unifiedDiff } from '@perkind/core';
import { Deployment } from '@perkind/deployment/snake';
import { Secret } from '@perkind/secret';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { deployment } from '../support/objects.ts';

const t = useSharedCluster();
const folderWith = useFolders();

test('instanceof holds between two copies of core, and for nothing else', async () => {
  const copy = folderWith({ 'package.json': { type: 'module' } });
  cpSync(join(ROOT, 'packages/core/dist'), copy, { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  const other = await import(pathToFileURL(join(copy, 'index.js')).href);
  await using cluster = await other.connect({ kubeconfig: t.access.kubeconfig });
  const error = await rejectionOf(cluster.api(ConfigMap).get({ name: 'none' }));
  class Own extends NotFoundError {}
  const classes = [NotFoundError, ApiError, PerkindError, ConflictError, SetError, Own];
  expect(other.NotFoundError).not.toBe(NotFoundError);
  expect(classes.map((type) => error instanceof type)).toEqual([true, true, true, false, false, false]);
  expect(new Own({ kind: 'X' }, { code: 404 })).toBeInstanceOf(other.NotFoundError);
  expect([new DOMException('', 'NotFoundError'), null].map((value) => value instanceof NotFoundError)).toEqual([
    false,
    false,
  ]);
});

const web = (image, more) => deployment('web', more, { containers: [{ name: 'main', image }] });

test.each([
  ['a Deployment in snake_case', Deployment, web('one', { paused: true }), web('two', { minReadySeconds: 1 })],
  [
    'a Secret',
    Secret,
    ...['first-value', 'second-value'].map((word) => ({
      metadata: { name: 'word' },
      stringData: { word, same: 'third-value' },
    })),
  ],
  [
    'odd keys',
    ConfigMap,
    { metadata: { name: 'odd', labels: { 'a.b/c': '1' } } },
    { metadata: { name: 'odd' }, data: { 0: 'x', 'a.b': 'y' } },
  ],
])('unifiedDiff gives the same for a result that was cloned or stored: %s', async (_, kind, first, second) => {
  const api = t.api(kind);
  for (const result of [await api.ensure(first), await api.ensure(second), await api.remove(second)]) {
    const expected = await unifiedDiff(result);
    expect(expected).toMatch(/^@@/m);
    expect(await unifiedDiff(structuredClone(result))).toBe(expected);
    expect(await unifiedDiff(JSON.parse(JSON.stringify(result)))).toBe(expected);
  }
});

test('unifiedDiff shows the changed fields of a bare diff, as -o json prints it', async () => {
  const diff = [{ path: 'spec.ports[1].port', before: 80, after: 81 }];
  expect(await unifiedDiff({ diff })).toContain('-      port: 80\n+      port: 81\n');
});
