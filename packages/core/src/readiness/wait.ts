import type { Address, Call, Resource } from '../api/resource.ts';
import { scopeOf } from '../api/selection.ts';
import { observe } from '../api/watch.ts';
import { anyOf, LONGEST_TIMER, sleep } from '../connection/backoff.ts';
import { ConfigError, ForbiddenError } from '../errors.ts';
import type { WireObject } from '../object.ts';
import { inCasingOf } from '../schema/casing.ts';
import type { Result, Wait } from '../types.ts';
import { conditionVerdict, needsSchema, readinessOf } from './rules.ts';
import { failed, pending, READY, type Verdict } from './verdict.ts';
import { WaitError } from './wait-error.ts';

const DEFAULT_TIMEOUT = 300_000;
const POLL_INTERVAL = 1000;
/** However little time is left, the object is looked at once. */
const FIRST_LOOK = 2000;

export type Goal = (object: WireObject | undefined) => Verdict | Promise<Verdict>;

export const exists: Goal = (object) => (object ? READY : pending('it does not exist'));

/** With a uid, a new object of the same name also means that the old one is gone. */
export const gone =
  (uid?: string): Goal =>
  (object) => {
    if (!object || (uid && object.metadata.uid !== uid)) return READY;
    const { finalizers = [] } = object.metadata;
    return pending(`it still exists${finalizers.length ? `, held by the finalizers ${finalizers.join(', ')}` : ''}`);
  };

/** Readiness, or the condition and predicate if any are given. With `mustStay`, a missing object is a failure. */
export const reached =
  (resource: Resource, { condition, predicate }: Wait<never>, mustStay: boolean): Goal =>
  async (object) => {
    if (!object) return mustStay ? failed('it was deleted meanwhile') : pending('it does not exist');
    const kind = needsSchema(resource.kind, object, condition) ? await resource.described() : resource.kind;
    const verdict = condition
      ? conditionVerdict(kind, object, condition)
      : predicate
        ? READY
        : readinessOf(kind, object);
    if (verdict.state !== 'ready' || !predicate) return verdict;
    return (await predicate(inCasingOf(resource.kind, object) as never))
      ? READY
      : pending('the predicate does not hold');
  };

export interface Deadline {
  timeout: number;
  at: number;
  pollInterval: number;
}

export function deadlineIn(timeout = DEFAULT_TIMEOUT, pollInterval = POLL_INTERVAL): Deadline {
  if (typeof timeout !== 'number' || !(timeout >= 0)) throw new ConfigError('timeout must be a number of milliseconds');
  return { timeout, at: Date.now() + timeout, pollInterval };
}

/** The deadline of a `wait` option. */
export const deadlineOf = (wait: boolean | { timeout?: number } | undefined, pollInterval?: number): Deadline =>
  deadlineIn(typeof wait === 'object' ? wait.timeout : undefined, pollInterval);

/** Each state of one object: by watch, or by polling for a user who may only get it. */
async function* statesOf(
  resource: Resource,
  address: Address,
  pollInterval: number,
  call: Call,
): AsyncGenerator<WireObject | undefined> {
  const isForbidden = (error: unknown) => error instanceof ForbiddenError;
  try {
    yield await resource.find(address, call);
  } catch (error) {
    if (!isForbidden(error)) throw error;
  }
  try {
    const scope = scopeOf(
      resource,
      { namespace: address.namespace, fieldSelector: { 'metadata.name': address.name ?? '' } },
      call,
    );
    let current: WireObject | undefined;
    for await (const event of resource.kind.verbs.includes('watch') ? observe(resource, scope, {}, call) : []) {
      if (event.type !== 'SYNCED') current = event.type === 'DELETED' ? undefined : event.object;
      yield current;
    }
  } catch (error) {
    if (!isForbidden(error)) throw error;
  }
  for (;;) {
    yield await resource.find(address, call);
    await sleep(pollInterval, call.signal);
  }
}

/** Resolves to the state that meets the goal. `result` is what was done before, for the error to carry. */
export async function waitUntil(
  resource: Resource,
  address: Address,
  goal: Goal,
  deadline: Deadline,
  call: Call,
  result?: Result<unknown>,
): Promise<WireObject | undefined> {
  const expiry = new AbortController();
  const expireIn = (least: number) =>
    setTimeout(() => expiry.abort(), Math.min(Math.max(deadline.at - Date.now(), least), LONGEST_TIMER));
  let timer = expireIn(FIRST_LOOK);
  let verdict = pending('the server has not answered');
  let last: WireObject | undefined;
  try {
    for await (last of statesOf(resource, address, deadline.pollInterval, {
      ...call,
      signal: anyOf(call.signal, expiry.signal),
    })) {
      verdict = await goal(last);
      if (verdict.state !== 'pending') break;
      clearTimeout(timer);
      timer = expireIn(0);
    }
  } catch (error) {
    call.signal?.throwIfAborted();
    if (!expiry.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  if (verdict.state === 'ready') return last;
  const details = { object: last && inCasingOf(resource.kind, last), result };
  if (verdict.state === 'failed')
    throw new WaitError(resource.target(address), 'failed', `failed: ${verdict.reason}`, details);
  throw new WaitError(
    resource.target(address),
    'timeout',
    `timed out after ${deadline.timeout / 1000} s: ${verdict.reason}`,
    details,
  );
}
