import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findPrograms } from '../../../packages/core/src/extensions/testing/programs.ts';
import { useFolders } from '../../support/files.ts';
import { run, succeeding } from '../../support/processes.ts';

const PRIVATE_NETWORK = ['--user', '--map-root-user', '--net'];
const hasNamespaces = spawnSync('unshare', [...PRIVATE_NETWORK, 'ip', 'link']).status === 0;
const folderWith = useFolders();

describe.skipIf(!hasNamespaces)('in a private network namespace', () => {
  test.each([
    ['1.21', ['--enable-aggregator-routing']],
    ['1.34', ['--enable-aggregator-routing']],
    ['1.34', []],
  ])('no object has %s dial beyond loopback, with the flags %j', async (version, flags) => {
    // Nothing can be fetched in there.
    await findPrograms(version, true);
    const script = [process.execPath, join(import.meta.dirname, 'try-to-dial.ts'), version, folderWith(), ...flags];
    const { stdout } = await succeeding(run('unshare', [...PRIVATE_NETWORK, ...script], { timeout: 110_000 }));
    const { hearsOthers, arrived, onLoopback, refused } = JSON.parse(stdout);

    expect({ hearsOthers, arrived }).toEqual({ hearsOthers: true, arrived: [] });
    const heard = expect.stringContaining('heard on loopback');
    expect(onLoopback).toEqual({
      address: heard,
      localhost: heard,
      conversion: 'done',
      ...(!flags.length && { service: heard }),
    });
    for (const [attempt, outcomes] of Object.entries(refused))
      for (const outcome of [outcomes].flat()) expect(outcome, attempt).toContain('startCluster dials only loopback');
  });
});
