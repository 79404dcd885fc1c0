import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigMap } from '@perkind/config-map';
import { ApiError, ConflictError, NotFoundError, PerkindError, SetError } from '@perkind/core';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';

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
