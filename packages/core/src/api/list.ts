import { anyOf } from '../connection/backoff.ts';
import { ExpiredError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import type { WireObject } from '../object.ts';
import { describeTarget } from '../wording.ts';
import type { Call, Resource } from './resource.ts';
import type { Scope } from './selection.ts';

export const PAGE_SIZE = 500;

export interface Page {
  items: WireObject[];
  resourceVersion?: string | undefined;
  continue?: string | undefined;
  remainingItemCount?: number | undefined;
}

export async function readPage(
  resource: Resource,
  { address, ...selectors }: Scope,
  limit: number,
  token: string | undefined,
  call: Call,
): Promise<Page> {
  const list = await resource.request(
    address,
    { method: 'GET', query: { ...selectors, limit, continue: token } },
    call,
  );
  const { apiVersion, kind } = resource;
  // The items of built-in kinds come without apiVersion and kind.
  const items = ((list.items ?? []) as JsonObject[]).map(
    (item) => ({ apiVersion, kind: kind.kind, ...item }) as WireObject,
  );
  return { ...list.metadata, items };
}

interface Paging {
  pageSize?: number | undefined;
  onExpired?: 'fail' | 'continue' | undefined;
}

/** The pages of a collection. The next is fetched while the caller works on this one, so at most two are held. */
export async function* pagesOf(
  resource: Resource,
  scope: Scope,
  { pageSize = PAGE_SIZE, onExpired }: Paging,
  call: Call,
): AsyncGenerator<Page> {
  const done = new AbortController();
  const signal = anyOf(done.signal, call.signal);

  async function fetchPage(token?: string): Promise<Page> {
    try {
      return await readPage(resource, scope, pageSize, token, { ...call, signal });
    } catch (error) {
      if (!(error instanceof ExpiredError)) throw error;
      const resume = error.status.metadata?.continue;
      if (onExpired !== 'continue' || !resume) {
        throw new ExpiredError(
          error.target,
          { ...error.status, code: 410 },
          "the list expired before it was read to its end. List again, or pass `onExpired: 'continue'` to read the rest from the current state",
        );
      }
      call.warn(`${describeTarget(error.target)}: the list expired, and its rest is read from a later state`);
      return fetchPage(resume);
    }
  }

  try {
    for (let next: Promise<Page> | undefined = fetchPage(); next;) {
      const page: Page = await next;
      next = page.continue ? fetchPage(page.continue) : undefined;
      // Its failure is met when it is awaited, and is of no interest if the caller stops first.
      next?.catch(() => undefined);
      yield page;
    }
  } finally {
    done.abort();
  }
}
