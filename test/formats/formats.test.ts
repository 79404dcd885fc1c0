import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { importKind } from '../support/kinds.ts';
import { generate } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();

// Each folder holds what a release wrote in that format. They are never regenerated.
describe.each(readdirSync(import.meta.dirname).filter((name) => /^\d+$/.test(name)))('format %s', (format) => {
  const stored = join(import.meta.dirname, format);

  test('its packages work, under the same field manager', async () => {
    const name = unique('format');
    const kind = await importKind(join(stored, 'output/kinds'), 'config-map', 'v1', 'snake');
    await t.api(kind).ensure({ metadata: { name }, binary_data: { someKey: 'eA==' } }, { validate: true });
    expect(t.stored('configmap', name)).toMatchObject({
      binaryData: { someKey: 'eA==' },
      metadata: { managedFields: [{ manager: 'perkind' }] },
    });
  });

  test('its snapshot generates over its output, with no change for users', async () => {
    const cwd = folderWith({ 'perkind.config.json': { spec: 'snapshot', out: 'output', layout: 'workspace' } });
    cpSync(stored, cwd, { recursive: true });
    const { stdout, stderr } = await generate([], { cwd });
    expect([stdout.includes('BREAKING'), stderr]).toEqual([false, '']);
  });
});
