import { expect, test } from 'vitest';
import { useOwnCluster } from '../../../support/cluster.ts';
import { play } from './driver.ts';
import { stepsFor } from './steps.ts';

// An application goes through random histories, and every run is held to the rules in invariants.ts.

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? (seconds ? Date.now() % 2 ** 31 : 1));
const HISTORIES = Number(process.env.FUZZ_HISTORIES ?? 5);
/** Much of a history is waiting, for a Namespace to go or a Lease to expire. */
const AT_ONCE = 6;

const t = useOwnCluster({ version: process.env.FUZZ_VERSION });

test('random histories lose nothing, and go as their previews say', { timeout: (seconds + 600) * 1000 }, async () => {
  const tally = new Proxy({}, { get: (counts, key) => counts[key] ?? 0 });
  const failures = [];
  const end = Date.now() + seconds * 1000;
  async function playOn() {
    while (seconds ? Date.now() < end : tally.histories < HISTORIES) {
      const own = seed + tally.histories++;
      const failure = await play(t, await stepsFor(own), tally);
      if (failure) failures.push(`FUZZ_SEED=${own} FUZZ_HISTORIES=1 ./dev test-slow app/model\n${failure}`);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, playOn));
  if (seconds) console.log({ seed, ...tally });
  if (failures.length) throw new Error(failures.join('\n\n'));
  expect(tally.deleted).toBeGreaterThanOrEqual(tally.histories);
});
