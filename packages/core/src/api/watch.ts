import { anySignal, backoff, sleep } from '../util/time.ts';
import { readLines } from '../connection/exchange.ts';
import { ApiError, ConnectionError, ExpiredError, PerkindError } from '../util/errors.ts';
import { parseJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { WatchEvent, WatchOptions } from './types.ts';
import { describeTarget, errorMessage } from '../util/text.ts';
import { listPages } from './list.ts';
import { plainError, type FailureStatus } from './status-errors.ts';
import type { Call, Resource } from './resource.ts';
import type { Scope } from './selection.ts';
import { cacheKey, WatchCache } from './watch-cache.ts';

/** SYNCED follows each complete list: whatever has not been reported by then does not exist. */
export type Observation = WatchEvent<WireObject> | { type: 'SYNCED' };

/** A restarted server refuses for a moment, until it has loaded its roles and CRDs. */
const GRACE_AFTER_OUTAGE = 5;

const needsRelist = (error: unknown) =>
  error instanceof ExpiredError || (error instanceof ApiError && /Too large resource version/.test(error.message));

const isTransient = (error: unknown) =>
  error instanceof ConnectionError || (error instanceof ApiError && (error.code >= 500 || error.code === 429));

/** Lists, then follows; with `since`, follows from that resourceVersion. Runs until it is stopped, or until the server refuses for good. */
export async function* listAndWatch(
  resource: Resource,
  scope: Scope,
  options: Pick<WatchOptions, 'stallTimeout' | 'onRetry'> & { since?: string | undefined },
  given: Call,
): AsyncGenerator<Observation> {
  const { stallTimeout = 90_000, onRetry, since } = options;
  const call = { ...given, signal: anySignal(given.signal, resource.session.transport.closed) };
  const known = new WatchCache();
  let resourceVersion = since;
  let hasSynced = since !== undefined;
  let failures = 0;

  async function* relist(): AsyncGenerator<Observation> {
    const unseen = new Set(known.keys());
    let listedAt: string | undefined;
    for await (const page of listPages(resource, scope, {}, call)) {
      listedAt ??= page.resourceVersion;
      for (const object of page.items) {
        const key = cacheKey(object);
        const previous = known.get(key);
        const isSame = previous?.uid === object.metadata.uid;
        unseen.delete(key);
        if (previous && !isSame) yield { type: 'DELETED', object: known.take(key) };
        if (previous?.resourceVersion === object.metadata.resourceVersion) continue;
        known.set(object);
        yield { type: previous && isSame ? 'MODIFIED' : 'ADDED', object };
      }
    }
    for (const key of unseen) yield { type: 'DELETED', object: known.take(key) };
    resourceVersion = listedAt;
    hasSynced = true;
    yield { type: 'SYNCED' };
  }

  async function* follow(): AsyncGenerator<Observation> {
    const { address, ...selectors } = scope;
    // The server ends a healthy watch before the stall timer would, so silence past it means a dead connection.
    const timeoutSeconds = Math.max(1, Math.floor((stallTimeout * 0.75) / 1000));
    const query = { ...selectors, watch: true, allowWatchBookmarks: true, resourceVersion, timeoutSeconds };
    const { stream } = await resource.send(address, { method: 'GET', query, streaming: true, retries: 0 }, call);
    if (!stream) return;
    try {
      for await (const lines of readLines(stream, Math.max(stallTimeout, 1500))) {
        for (const line of lines.filter(Boolean)) {
          const { type, object } = parseJson(line) as {
            type: WatchEvent<unknown>['type'] | 'BOOKMARK' | 'ERROR';
            object: WireObject;
          };
          if (type === 'ERROR') throw plainError(resource.target(address), object as unknown as FailureStatus);
          failures = 0;
          resourceVersion = object.metadata.resourceVersion;
          if (type === 'BOOKMARK') continue;
          if (type === 'DELETED') known.delete(cacheKey(object));
          else known.set(object);
          yield { type, object };
        }
      }
    } catch (error) {
      if (error instanceof PerkindError) throw error;
      const cause = error instanceof SyntaxError ? 'an event was cut short' : errorMessage(error);
      throw new ConnectionError(`The watch of ${describeTarget(resource.target(address))} broke: ${cause}`, {
        mayHaveWritten: false,
      });
    }
  }

  for (let grace = 0; ;) {
    const started = Date.now();
    try {
      if (resourceVersion === undefined) yield* relist();
      yield* follow();
      grace = 0;
      // One that ends at once, again and again, must not become a busy loop.
      if (Date.now() - started > 900) {
        failures = 0;
        continue;
      }
    } catch (error) {
      call.signal.throwIfAborted();
      if (needsRelist(error)) resourceVersion = undefined;
      else if (hasSynced && isTransient(error)) grace = GRACE_AFTER_OUTAGE;
      else if (grace-- <= 0) throw error;
      onRetry?.(error as Error);
    }
    await sleep(backoff(failures++), call.signal);
  }
}
