import { listPages, MAX_PAGE_BYTES, PAGE_SIZE, type Page } from '../api/list.ts';
import { jsonSize } from '../api/object-budget.ts';
import type { WireObject } from '../util/object.ts';
import { shareMemory } from '../util/share-memory.ts';
import type { Known } from '../apply/ensure.ts';
import { byObject, type Resolved, type Scheduler } from './schedule.ts';

/** Below this many objects of one kind and namespace, a GET each is as quick as a list. */
const WORTH_LISTING = 4;
/** A collection more than this many times larger than our share of it is not read. */
const LARGEST_RATIO = 5;
/** A page may be this much larger than our objects suggest, for what the server and others add to them. */
const SPARE_BYTES = 4 * 2 ** 20;

/** The stored objects of these members, or undefined where their collection is too large. */
async function listAround(
  members: Resolved[],
  first: Resolved,
  signal: AbortSignal,
  labelSelector: string | undefined,
): Promise<Map<unknown, WireObject> | undefined> {
  const maxCount = members.length * LARGEST_RATIO;
  const scope = { address: { namespace: first.target.namespace }, labelSelector };
  const call = { signal, warn: (message: string) => members.forEach(({ warnings }) => warnings.push(message)) };
  const objects = new Map<unknown, WireObject>();
  const byName = new Map(members.map((member) => [member.target.name, member]));
  const ownBytes = jsonSize(members.map(({ input }) => input));
  const maxBytes = Math.min(SPARE_BYTES + 2 * LARGEST_RATIO * ownBytes, MAX_PAGE_BYTES);
  let count = 0;
  let isTooLarge = false;
  function wantsNext({ items, remainingItemCount = 1 }: Page): boolean {
    count += items.length;
    isTooLarge = count + remainingItemCount > maxCount;
    return !isTooLarge;
  }
  const paging = { pageSize: Math.min(maxCount, PAGE_SIZE), maxBytes, wantsNext };
  for await (const page of listPages(first.resource, scope, paging, call)) {
    for (const object of page.items) {
      const member = byName.get(object.metadata.name);
      if (!member) continue;
      shareMemory(object, member.lastSeen ?? member.input);
      objects.set(object.metadata.name, object);
    }
  }
  return isTooLarge ? undefined : objects;
}

/** The members of each collection that has enough of them. */
export function worthListing(stage: Resolved[]): Resolved[][] {
  // A second occurrence of an object must see what the first did.
  const firsts = byObject(stage).flatMap(([first]) =>
    first?.target.name && first.resource.kind.verbs.includes('list') ? first : [],
  );
  const collections = Map.groupBy(firsts, ({ target }) => `${target.apiVersion} ${target.kind} ${target.namespace}`);
  return [...collections.values()].filter(({ length }) => length >= WORTH_LISTING);
}

/**
 * The live state of many members from a few lists. A member that is left out reads its own, as does one that lacks the
 * label they are expected to have.
 */
export async function prefetch(
  stage: Resolved[],
  scheduler: Scheduler,
  labelSelector?: string,
): Promise<Map<Resolved, Known>> {
  const known = new Map<Resolved, Known>();
  await scheduler.each(worthListing(stage), async (members) => {
    if (!members[0]) return;
    // Whatever stops the list, each member then reads for itself, and reports what it meets.
    const objects = await listAround(members, members[0], scheduler.stopped, labelSelector).catch(() => undefined);
    for (const member of members) {
      const live = objects?.get(member.target.name);
      const isSurelyAbsent = objects !== undefined && !labelSelector;
      if (live || isSurelyAbsent) known.set(member, { live });
    }
  });
  return known;
}
