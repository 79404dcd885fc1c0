import { anySignal } from '../util/time.ts';
import { AnswerTooLarge } from '../connection/exchange.ts';
import { ExpiredError } from '../util/errors.ts';
import type { JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget } from '../util/text.ts';
import type { Remedy } from '../util/remedy.ts';
import { acceptMetadata, toMetadataOnly } from './metadata-only.ts';
import type { Call, Resource } from './resource.ts';
import type { Scope } from './selection.ts';

export const PAGE_SIZE = 500;
export const MAX_PAGE_BYTES = 16 * 2 ** 20;

export interface Page {
  items: WireObject[];
  resourceVersion?: string | undefined;
  continue?: string | undefined;
  remainingItemCount?: number | undefined;
  bytes: number;
}

export async function readPage(
  resource: Resource,
  { address, metadataOnly, ...selectors }: Scope,
  { limit, token, maxBytes }: { limit: number; token?: string | undefined; maxBytes?: number | undefined },
  call: Call,
): Promise<Page> {
  const reply = await resource.send(
    address,
    {
      method: 'GET',
      query: { ...selectors, limit, continue: token },
      maxBytes,
      accept: metadataOnly ? acceptMetadata('List') : undefined,
    },
    call,
  );
  const list = reply.body as WireObject;
  const { apiVersion, kind } = resource;
  // The items of built-in kinds come without apiVersion and kind.
  const items = ((list.items ?? []) as JsonObject[]).map(
    (item) => ({ apiVersion, kind: kind.kind, ...item }) as WireObject,
  );
  return { ...list.metadata, items: metadataOnly ? items.map(toMetadataOnly) : items, bytes: reply.text.length };
}

/** The server bounds a page only by its count. So one that is too large is dropped, and asked for with fewer objects. */
function pageReader(resource: Resource, scope: Scope, pageSize: number, call: Call) {
  let limit = pageSize;
  return async (token: string | undefined): Promise<Page> => {
    for (;;) {
      try {
        const maxBytes = limit === 1 ? undefined : MAX_PAGE_BYTES;
        const page = await readPage(resource, scope, { limit, token, maxBytes }, call);
        // Past the large objects, the pages grow back.
        if (page.bytes < MAX_PAGE_BYTES / 4) limit = Math.min(limit * 2, pageSize || PAGE_SIZE);
        return page;
      } catch (error) {
        if (!(error instanceof AnswerTooLarge)) throw error;
        limit = Math.ceil((limit || PAGE_SIZE) / 8);
      }
    }
  };
}

interface Paging {
  pageSize?: number | undefined;
  onExpired?: 'fail' | 'continue' | undefined;
  /** A larger page is an error, and is not asked for again with fewer objects. */
  maxBytes?: number | undefined;
  /** Asked before the page after this one is fetched. */
  wantsNext?: ((page: Page) => boolean) | undefined;
}

/** The pages of a collection. The next is fetched while the caller works on this one, so at most two are held. */
export async function* listPages(
  resource: Resource,
  scope: Scope,
  { pageSize = PAGE_SIZE, onExpired, maxBytes, wantsNext = () => true }: Paging,
  call: Call,
): AsyncGenerator<Page> {
  const done = new AbortController();
  const signal = anySignal(done.signal, call.signal);

  const readNext = maxBytes
    ? (token?: string) => readPage(resource, scope, { limit: pageSize, token, maxBytes }, { ...call, signal })
    : pageReader(resource, scope, pageSize, { ...call, signal });

  async function fetchPage(token?: string): Promise<Page> {
    try {
      return await readNext(token);
    } catch (error) {
      if (!(error instanceof ExpiredError)) throw error;
      const resume = error.status.metadata?.continue;
      if (onExpired !== 'continue' || !resume) {
        const remedy: Remedy = { action: 'set', option: 'onExpired', value: 'continue' };
        throw new ExpiredError(
          error.target,
          { ...error.status, code: 410 },
          `the list expired before it was read to its end. List again, or ${resource.session.wordRemedy(remedy)}`,
          { remedy },
        );
      }
      call.warn(`${describeTarget(error.target)}: the list expired, and its rest is read from a later state`);
      return fetchPage(resume);
    }
  }

  try {
    for (let next: Promise<Page> | undefined = fetchPage(); next;) {
      const page: Page = await next;
      next = page.continue && wantsNext(page) ? fetchPage(page.continue) : undefined;
      // Its failure is met when it is awaited, and is of no interest if the caller stops first.
      next?.catch(() => undefined);
      yield page;
    }
  } finally {
    done.abort();
  }
}
