import { KindNotServedError } from '../util/errors.ts';
import { prefetch } from './prefetch.ts';
import type { Resolved, Scheduler } from './schedule.ts';

/** Which members are expected to have a label, so that a list can leave out everybody else's objects. */
export interface Labelled {
  selector: string;
  has: (member: Resolved) => boolean;
}

/** Leaves on each member what is stored, or why that cannot be read. */
export async function readLive(members: Resolved[], scheduler: Scheduler, { selector, has }: Labelled): Promise<void> {
  const { labelled = [], others = [] } = Object.groupBy(members, (member) => (has(member) ? 'labelled' : 'others'));
  const lists = await Promise.all([prefetch(labelled, scheduler, selector), prefetch(others, scheduler)]);
  for (const member of members) member.known = lists[0].get(member) ?? lists[1].get(member);
  await scheduler.read(
    members.filter(({ known }) => !known),
    async (member) => {
      const call = { signal: scheduler.stopped, warn() {} };
      try {
        member.known = { live: await member.resource.find(member.target, call) };
      } catch (error) {
        // The set may bring this version. If not, the write says so.
        if (!(error instanceof KindNotServedError)) throw error;
      }
    },
  );
}
