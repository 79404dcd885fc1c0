import { KindNotServedError } from '../util/errors.ts';
import { shareMemory } from '../util/share-memory.ts';
import { prefetch, worthListing } from './prefetch.ts';
import type { Resolved, Scheduler } from './schedule.ts';

/** Which members are expected to have a label, so that a list can leave out everybody else's objects. */
export interface Labelled {
  selector: string;
  has: (member: Resolved) => boolean;
}

/** Leaves on each member what is stored, or why that cannot be read. */
export async function readLive(members: Resolved[], scheduler: Scheduler, { selector, has }: Labelled): Promise<void> {
  const readEach = (some: Resolved[]) =>
    scheduler.read(some, async (member) => {
      const call = { signal: scheduler.stopped, warn() {} };
      try {
        member.known = { live: await member.resource.find(member.target, call) };
        shareMemory(member.known.live, member.lastSeen ?? member.input);
      } catch (error) {
        // The set may bring this version. If not, the write says so.
        if (!(error instanceof KindNotServedError)) throw error;
      }
    });

  async function readListed(some: Resolved[], labelSelector?: string): Promise<void> {
    const known = await prefetch(some, scheduler, labelSelector);
    for (const member of some) member.known = known.get(member);
    await readEach(some.filter(({ known }) => !known));
  }

  const { labelled = [], others = [] } = Object.groupBy(members, (member) => (has(member) ? 'labelled' : 'others'));
  const [ours, rest] = [worthListing(labelled).flat(), worthListing(others).flat()];
  const listed = new Set([...ours, ...rest]);
  const single = members.filter((member) => !listed.has(member));
  await Promise.all([readListed(ours, selector), readListed(rest), readEach(single)]);
}
