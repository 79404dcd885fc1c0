import type { Address, Call, Resource } from '../api/resource.ts';
import { abortable, anySignal, LONGEST_TIMER, sleep } from '../util/time.ts';
import type { WireObject } from '../util/object.ts';
import type { Result } from '../api/types.ts';
import { describeTarget } from '../util/text.ts';
import type { Deadline } from './deadline.ts';
import type { Goal } from './goals.ts';
import { watchStates, withRepeats } from './states.ts';
import { pending, type Caveat } from './verdict.ts';
import { describeCause, WaitError } from './wait-error.ts';

export { deadlineIn, waitDeadline, type Deadline } from './deadline.ts';
export { exists, gone, reached } from './goals.ts';

/** However little time is left, the object is looked at once. */
const FIRST_LOOK = 2000;

export interface WaitCall extends Call {
  /** Has the error say why the object is not ready. */
  explain?: { logs?: boolean | undefined } | undefined;
  /** Takes a caveat in place of `warn`. */
  onCaveat?: ((caveat: Caveat) => void) | undefined;
}

/** Resolves to the state that meets the goal. `result` is what was done before, for the error to carry. */
export async function waitUntil(
  resource: Resource,
  address: Address,
  goal: Goal,
  deadline: Deadline,
  call: WaitCall,
  result?: Result<unknown>,
): Promise<WireObject | undefined> {
  const expiry = new AbortController();
  const expireAt = (time: number) =>
    setTimeout(() => expiry.abort(), Math.min(Math.max(time - Date.now(), 0), LONGEST_TIMER));
  const signal = anySignal(call.signal, expiry.signal);
  let timer = expireAt(Math.max(deadline.at, Date.now() + FIRST_LOOK));
  let verdict = pending('the server, or the predicate, has not answered');
  let last: WireObject | undefined;
  const mayAssume = () => verdict.caveat?.type === 'assumedReady' && deadline.graceEnds <= deadline.at;
  const states = withRepeats(watchStates(resource, address, deadline.pollInterval, { ...call, signal }), () =>
    verdict.recheck ? sleep(deadline.pollInterval, signal) : undefined,
  );
  try {
    for await (last of states) {
      // The predicate is the caller's code, and need not heed the signal.
      verdict = await abortable(Promise.resolve(goal(last, { signal, warn() {} })), signal);
      if (verdict.state !== 'pending') break;
      clearTimeout(timer);
      timer = expireAt(mayAssume() ? deadline.graceEnds : deadline.at);
    }
  } catch (error) {
    call.signal?.throwIfAborted();
    if (!expiry.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    expiry.abort();
  }
  last = verdict.final ?? last;
  if (verdict.state === 'ready' || mayAssume()) {
    if (!verdict.caveat) return last;
    const message = `${describeTarget(resource.target(address))}: ${verdict.caveat.message}`;
    if (call.onCaveat) call.onCaveat({ ...verdict.caveat, message });
    else call.warn(message);
    return last;
  }
  const mayExplain = last && !last.metadata.deletionTimestamp && call.explain;
  const causes = mayExplain
    ? await (
        await import('./diagnosis.ts')
      ).diagnose(resource, last as WireObject, { ...call.explain, signal: call.signal })
    : [];
  const reason = verdict.state === 'failed' ? 'failed' : 'timeout';
  const summary = `${reason === 'failed' ? reason : `timed out after ${deadline.timeout / 1000} s`}: ${verdict.reason}`;
  const explanation = [summary, ...causes.map(describeCause)].join('\n  ');
  throw new WaitError(resource.target(address), reason, explanation, { object: last, result, causes });
}
