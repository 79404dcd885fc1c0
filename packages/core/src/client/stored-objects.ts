import { withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import { getSession, type Session } from '../api/session.ts';
import type { RemoveOptions } from '../apply/types.ts';
import { judge } from '../gate/judge.ts';
import type { StoredObject } from '../gate/stored.ts';
import type { Allowed, Protection, Rules, Staying, Verdict } from '../gate/types.ts';
import { splitApiVersion, type Kind, type KindInfo } from '../schema/kind.ts';
import { toMember, type Member } from '../sets/member.ts';
import type { Leftovers } from '../sets/predict-offline.ts';
import { pruneMembers, type PrunedMember } from '../sets/prune-members.ts';
import { readLive } from '../sets/read-live.ts';
import { isResolved, Scheduler } from '../sets/schedule.ts';
import type { SetEntry } from '../sets/types.ts';
import { ConnectionError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';
import { SharedLookups } from '../util/shared-lookups.ts';
import type { Target } from '../util/text.ts';
import type { Cluster, SetOptions } from './cluster-types.ts';
import { SetCasing } from './set-casing.ts';

export type { Allowed, Leftovers, Protection, Rules, Staying, StoredObject, Verdict };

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

/** The kinds that the cluster serves at an apiVersion. */
export const kindsAt = (cluster: Cluster, apiVersion: string, signal?: AbortSignal): Promise<KindInfo[]> =>
  getSession(cluster).discovery.kindsAt(apiVersion, signal);

/** The gate's verdict on each of some objects that are no longer declared. */
export const judgePrune = (cluster: Cluster, candidates: StoredObject[], rules: Rules): Promise<Verdict[]> =>
  judge(getSession(cluster), 'prune', candidates, rules);

export interface Pruned {
  result: SetEntry;
  /** It was deleted, and was last seen waiting on a finalizer. */
  isFinalizing: boolean;
}

/** Deletes the very objects that the gate has allowed by these rules, in a safe order. It throws for none of them. */
export async function pruneStored(
  cluster: Cluster,
  allowed: { stored: StoredObject; permit: Allowed }[],
  rules: Rules,
  options: RemoveOptions & SetOptions & { timeout?: number | undefined },
): Promise<Pruned[]> {
  const casing = new SetCasing();
  const resources = new Map<Kind, Resource>();
  const members: PrunedMember[] = [];
  for (const { stored, permit } of allowed) {
    const resource = resources.get(stored.kind) ?? new Resource(getSession(cluster), stored.kind, options.signal);
    resources.set(stored.kind, resource);
    if (options.casing === 'snake') casing.useSnakeCase(resource, await resource.described());
    members.push({ ...toMember(stored.live), resource, stored, permit });
  }
  const judgeAgain = (candidates: StoredObject[]) => judgePrune(cluster, candidates, rules);
  await pruneMembers(members, { ...casing.withProgress(options), judgeAgain });
  const { results } = casing.conclude(members, { continueOnError: true });
  return results.map((result, index) => ({ result, isFinalizing: members[index]?.isFinalizing ?? false }));
}

/** Creates a deleted object again as it was. With `waits`, it gives a port or a quota time to be freed. */
export async function putBack(
  cluster: Cluster,
  { kind, live }: StoredObject,
  { fieldManager, signal, waits }: { fieldManager: string | undefined; signal: AbortSignal; waits: boolean },
): Promise<WireObject> {
  const recreating = await import('../apply/recreate.ts');
  const resource = new Resource(getSession(cluster), kind, signal).writingAs(fieldManager);
  const { name, namespace } = live.metadata;
  const attempt = { resource, address: { name, namespace }, desired: live, options: {}, call: { signal, warn() {} } };
  const create = () => recreating.putBack(attempt, live);
  return waits ? recreating.onceReleased(create) : create();
}
