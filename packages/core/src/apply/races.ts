import { sleep } from '../util/time.ts';
import { ConflictError, InvalidError, NotFoundError } from '../util/errors.ts';
import { omit, sameJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { Kind } from '../schema/kind.ts';
import { comparableContent } from '../util/content.ts';
import { retryOnConflict as retry } from '../util/retry.ts';
import { fieldConflictsIn } from './ownership/taken-fields.ts';

/** In each round at least one of the competing writers wins. */
const MAX_RACES = 50;

/** Whether a write was refused because the object is no longer the one that was read. */
export const lostRace = (error: unknown, live: WireObject | undefined): boolean =>
  (error instanceof ConflictError && !fieldConflictsIn(error).length) ||
  (error instanceof InvalidError && error.problems.some(({ path }) => path === 'metadata.uid')) ||
  (error instanceof NotFoundError && live !== undefined && error.status.details?.name === live.metadata.name);

function onlyStatusMoved(kind: Kind, before: WireObject | undefined, after: WireObject | undefined): boolean {
  if (!before || !after || before.metadata.uid !== after.metadata.uid) return false;
  const [from, to] = [before, after].map((object) => omit(comparableContent(kind, object), ['status']));
  return before.metadata.resourceVersion !== after.metadata.resourceVersion && sameJson(from, to);
}

/** Without its own endpoint a status is content, but another's write of it is no change of ours. */
export const withSameStatus = (previous: WireObject, object: WireObject): WireObject =>
  'status' in object ? { ...previous, status: object.status } : previous;

export interface Steps<Value> {
  /** Any error of it is final. */
  read(round: number): Promise<WireObject | undefined>;
  /** Writes on condition that `live` is still what is stored. */
  write(live: WireObject | undefined, statusIsBusy: boolean): Promise<Value>;
}

/** Reads and writes until no other writer comes in between. */
export async function retryOnConflict<Value>(kind: Kind, steps: Steps<Value>, signal?: AbortSignal): Promise<Value> {
  let earlier: WireObject | undefined;
  let live = await steps.read(0);
  return retry(() => steps.write(live, onlyStatusMoved(kind, earlier, live)), {
    tries: MAX_RACES + 1,
    isConflict: (error) => lostRace(error, live),
    async beforeRetry(_, round) {
      await sleep(Math.random() * 10 * (round - 1), signal);
      earlier = live;
      live = await steps.read(round);
    },
  });
}
