import { withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import { getSession, type Session } from '../api/session.ts';
import type { GuardedRemoveOptions } from '../apply/remove.ts';
import { splitApiVersion, type Kind, type KindInfo } from '../schema/kind.ts';
import { toMember, type Member } from '../sets/member.ts';
import { readLive } from '../sets/read-live.ts';
import { removeSelected } from '../sets/remove-all.ts';
import { isResolved, Scheduler } from '../sets/schedule.ts';
import type { SetEntry } from '../sets/types.ts';
import { ConnectionError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';
import { SharedLookups } from '../util/shared-lookups.ts';
import type { Target } from '../util/text.ts';
import type { Cluster, SetOptions } from './cluster-types.ts';
import { SetCasing } from './set-casing.ts';

/** An object that was read at whatever version is served now. */
export interface StoredObject {
  kind: Kind;
  live: WireObject;
}

/** Undefined if the cluster surely has the kind no more. */
async function findAtAnyVersion({ discovery }: Session, { apiVersion = '', kind }: Target, signal?: AbortSignal) {
  const { group } = splitApiVersion(apiVersion);
  // The kinds of `extensions` moved to other groups, with their objects.
  const isMeant = (info: KindInfo) => info.kind === kind && (info.group === group || group === 'extensions');
  const same = (await discovery.kindsAt(apiVersion, signal, isMeant)).find(isMeant);
  if (same) return same;
  const { served, unreadable } = await discovery.allKinds(signal, isMeant);
  const down = unreadable.find((version) => splitApiVersion(version).group === group);
  const other = served.find(isMeant);
  if (!other && down) throw new ConnectionError(`the API of ${down} does not answer`, { mayHaveWritten: false });
  return other;
}

/** For each target what is stored, undefined, or why that cannot be read. `selector` is a label that they should have. */
export async function readStored(
  cluster: Cluster,
  targets: Target[],
  selector: string,
  { signal, concurrency }: { signal?: AbortSignal | undefined; concurrency?: number | undefined },
): Promise<(StoredObject | Error | undefined)[]> {
  const session = getSession(cluster);
  // What was served a while ago proves nothing.
  if (targets.length) session.discovery.forget();
  const resources = new SharedLookups<Resource | undefined>();
  const members = targets.map((target): Member => ({ source: target, input: target, target, warnings: [] }));
  const resolving = members.map(async (member) => {
    const find = async () => {
      const info = await findAtAnyVersion(session, member.target, signal);
      return info && new Resource(session, withoutSchema(info), signal);
    };
    await resources.get(`${member.target.apiVersion} ${member.target.kind}`, find).then(
      (resource) => (member.resource = resource),
      (error: Error) => (member.error = error),
    );
  });
  await Promise.all(resolving);
  const scheduler = new Scheduler(members, { signal, concurrency, continueOnError: true });
  await readLive(members.filter(isResolved), scheduler, { selector, has: () => true });
  const notServed = () => new ConnectionError('its kind is not served just now', { mayHaveWritten: false });
  return members.map(({ resource, known, error }) => {
    if (error || !resource) return error;
    if (!known) return signal?.aborted ? (signal.reason as Error) : notServed();
    return known.live && { kind: resource.kind, live: known.live };
  });
}

/** Removes the very objects that were read, in the reverse order of their dependencies. It throws for none of them. */
export async function removeStored(
  cluster: Cluster,
  stored: StoredObject[],
  options: GuardedRemoveOptions & SetOptions,
): Promise<SetEntry[]> {
  const casing = new SetCasing();
  const members: Member[] = [];
  for (const [kind, objects] of Map.groupBy(stored, ({ kind }) => kind)) {
    const resource = new Resource(getSession(cluster), kind, options.signal);
    if (options.casing === 'snake') casing.useSnakeCase(resource, await resource.described());
    for (const { live } of objects) members.push({ ...toMember(live), resource });
  }
  await removeSelected(members, casing.withProgress(options));
  return casing.conclude(members, { continueOnError: true }).results;
}
