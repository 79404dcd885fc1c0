import { sleep } from '../util/time.ts';
import { ConflictError, InvalidError, NotFoundError } from '../util/errors.ts';
import { omit, sameJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { Kind } from '../schema/kind.ts';
import { comparableContent } from '../util/content.ts';
import { retryOnConflict } from '../util/retry.ts';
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

/** One try at reading an object and writing over it. */
export interface Round {
  /** From 0. */
  index: number;
  /**
   * Ends the reading, any error of which is final. What follows must write on condition that `live` is still stored.
   * `statusIsBusy` says that the last round lost to a write of the status alone.
   */
  beginWrite(live: WireObject | undefined): { statusIsBusy: boolean };
}

/** Runs `work` again for as long as another writer comes between its read and its write. */
export function retryLostRaces<Value>(
  kind: Kind,
  signal: AbortSignal | undefined,
  work: (round: Round) => Promise<Value>,
): Promise<Value> {
  let index = 0;
  let isWriting = false;
  let lastRead: WireObject | undefined;

  function beginWrite(live: WireObject | undefined) {
    const statusIsBusy = onlyStatusMoved(kind, lastRead, live);
    lastRead = live;
    isWriting = true;
    return { statusIsBusy };
  }

  return retryOnConflict(() => work({ index, beginWrite }), {
    tries: MAX_RACES + 1,
    isConflict: (error) => isWriting && lostRace(error, lastRead),
    async beforeRetry() {
      await sleep(Math.random() * 10 * index, signal);
      index++;
      isWriting = false;
    },
  });
}
