import type { Resource } from '../api/resource.ts';
import type { WireObject } from '../util/object.ts';
import { shareMemory } from '../util/share-memory.ts';
import { waitDeadline, reached, waitUntil, type Deadline, type WaitCall } from '../readiness/wait.ts';
import type { ApplyOptions } from './attempt.ts';
import type { WireResult } from './result/diff.ts';

/** Waits as the options say, and gives the object as it then is. `changed` and `diff` stay as they were decided. */
export async function awaitReady(
  resource: Resource,
  outcome: WireResult,
  options: ApplyOptions,
  deadline?: Deadline,
  onCaveat?: WaitCall['onCaveat'],
): Promise<WireResult> {
  if (!options.wait || options.check || !outcome.object) return outcome;
  const wait = options.wait === true ? {} : options.wait;
  const written = outcome.object as WireObject;
  const { name, namespace } = written.metadata;
  const warnings = [...outcome.warnings];
  // The server's own warnings would only repeat those of the write.
  const call: WaitCall = {
    signal: options.signal,
    warn() {},
    explain: { logs: wait.logs ?? options.logs },
    onCaveat: onCaveat ?? (({ message }) => warnings.push(message)),
  };
  const goal = reached(resource, wait, true, written);
  const object = await waitUntil(
    resource,
    { name, namespace },
    goal,
    deadline ?? waitDeadline(wait, options.timeout),
    call,
    outcome,
  );
  shareMemory(object, outcome.object);
  return { ...outcome, object, warnings };
}
