// What a deletion takes along, found by walking up from each object that matters. That needs no right to list.
import { withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import { splitApiVersion, type KindInfo } from '../schema/kind.ts';
import { asText, dig } from '../util/json.ts';
import { describeTarget, errorMessage } from '../util/text.ts';
import { DEFINITION, NAMESPACE, type Search } from './search.ts';
import { claimOrdinal, deletesClaims } from './statefulset-claims.ts';
import { CRD, isKind, isNamespace, ownerReferences, type OwnerReference } from './stored.ts';
import type { StoredObject } from './types.ts';

/** A deletion that would take an object along. It only might if an owner in between is `unreadable`. */
export interface Threat {
  by: StoredObject;
  unreadable?: string | undefined;
}

/** An object, nothing if it is gone, or why it cannot be read. */
type Found = StoredObject | undefined | { unreadable: string };

interface CascadeOptions {
  /** Whether the garbage collector leaves the dependents of what is deleted. */
  orphans: boolean;
  /** Whether an owner that is no candidate can be counted on to stay, and so to save its dependents. */
  trustsOtherOwners: boolean;
}

export class Cascade {
  readonly #search: Search;
  readonly #orphans: boolean;
  readonly #trustsOtherOwners: boolean;
  readonly #byUid = new Map<string | undefined, Promise<Found>>();
  readonly #containers = new Map<string, Promise<Found>>();
  /** The few that take objects along by other means than an owner reference. */
  readonly #special: StoredObject[];
  readonly #hasClusterScoped: boolean;
  /** The objects that are still to be deleted. */
  readonly going: Set<StoredObject>;

  constructor(search: Search, candidates: StoredObject[], { orphans, trustsOtherOwners }: CascadeOptions) {
    this.#search = search;
    this.#orphans = orphans;
    this.#trustsOtherOwners = trustsOtherOwners;
    this.going = new Set(candidates);
    this.#special = candidates.filter(
      (one) => isNamespace(one) || isKind(one, CRD) || deletesClaims(one.live, 'whenDeleted'),
    );
    this.#hasClusterScoped = candidates.some(({ kind }) => !kind.namespaced);
    this.learn(candidates);
  }

  /** Saves reading these when a walk comes to them. What was learnt first stays. */
  learn(objects: StoredObject[]): void {
    for (const object of objects) {
      const { uid } = object.live.metadata;
      if (uid && !this.#byUid.has(uid)) this.#byUid.set(uid, Promise.resolve(object));
    }
  }

  /** The deletions that would take an object along, other than its own. */
  async threatsTo(object: StoredObject, walked: StoredObject[] = []): Promise<Threat[]> {
    if (walked.includes(object)) return [];
    const path = [...walked, object];
    const threats: Threat[] = this.#special
      .filter((other) => this.going.has(other) && this.#holds(other, object))
      .map((by) => ({ by }));
    for (const holder of await this.#findHolders(object)) threats.push(...(await this.#fateOf(holder, path)));
    return this.#orphans ? threats : threats.concat(await this.#throughOwners(object, path));
  }

  /** Whether an owner of this object is going, or has gone. */
  async isOwnerGoing(object: StoredObject, reference: OwnerReference): Promise<boolean> {
    const owner = await this.#findOwner(object, reference);
    if (!owner) return true;
    return 'live' in owner && (await this.#fateOf(owner, [object])).some(({ unreadable }) => !unreadable);
  }

  #fateOf(object: StoredObject, walked: StoredObject[]): Promise<Threat[]> {
    return this.going.has(object) ? Promise.resolve([{ by: object }]) : this.threatsTo(object, walked);
  }

  /** The garbage collector deletes an object once all of its owners have gone. */
  async #throughOwners(object: StoredObject, walked: StoredObject[]): Promise<Threat[]> {
    const threats: Threat[] = [];
    for (const reference of ownerReferences(object.live)) {
      const owner = await this.#findOwner(object, reference);
      if (!owner) continue;
      const own = 'live' in owner ? await this.#fateOf(owner, walked) : this.#suspects(object, owner.unreadable);
      const isLeaving = 'live' in owner && owner.live.metadata.deletionTimestamp;
      if (!own.length && !isLeaving && this.#trustsOtherOwners) return [];
      threats.push(...own);
    }
    return threats;
  }

  /** All that could be above an owner which cannot be read. */
  #suspects({ live }: StoredObject, unreadable: string): Threat[] {
    return [...this.going]
      .filter((other) => !other.kind.namespaced || other.live.metadata.namespace === live.metadata.namespace)
      .map((by) => ({ by, unreadable }));
  }

  #holds(holder: StoredObject, object: StoredObject): boolean {
    const { kind, live } = object;
    if (isNamespace(holder)) return live.metadata.namespace === holder.live.metadata.name;
    if (!isKind(holder, CRD)) return !this.#orphans && claimOrdinal(holder.live, object) !== undefined;
    return dig(holder.live, 'spec', 'group') === kind.group && dig(holder.live, 'spec', 'names', 'kind') === kind.kind;
  }

  /** What an object goes with, whoever owns it: its Namespace, its CRD, or a volume's claim. */
  async #findHolders(object: StoredObject): Promise<StoredObject[]> {
    const { kind, live } = object;
    const lookUps: Promise<Found>[] = [];
    // Only a cluster-scoped object can own a Namespace or a CRD.
    if (this.#hasClusterScoped && live.metadata.namespace)
      lookUps.push(this.#findContainer(NAMESPACE, live.metadata.namespace));
    if (this.#hasClusterScoped && kind.plural && kind.group.includes('.'))
      lookUps.push(this.#findContainer(DEFINITION, `${kind.plural}.${kind.group}`));
    const claimUid = asText(dig(live, 'spec', 'claimRef', 'uid'));
    if (claimUid && dig(live, 'spec', 'persistentVolumeReclaimPolicy') === 'Delete')
      lookUps.push(this.#byUid.get(claimUid) ?? Promise.resolve(undefined));
    return (await Promise.all(lookUps)).filter((found) => found !== undefined && 'live' in found);
  }

  #findContainer(kind: KindInfo, name: string): Promise<Found> {
    const key = `${kind.kind} ${name}`;
    const found = this.#containers.get(key) ?? this.#read(kind, undefined, name);
    this.#containers.set(key, found);
    return found;
  }

  #findOwner({ live }: StoredObject, reference: OwnerReference): Promise<Found> {
    const found = this.#byUid.get(reference.uid) ?? this.#readOwner(reference, live.metadata.namespace);
    this.#byUid.set(reference.uid, found);
    return found;
  }

  async #readOwner({ apiVersion, kind, name, uid }: OwnerReference, namespace: string | undefined): Promise<Found> {
    const { session, signal } = this.#search;
    const { group } = splitApiVersion(apiVersion);
    const isMeant = (info: KindInfo) => info.kind === kind && info.group === group;
    const info =
      (await session.discovery.kindsAt(apiVersion, signal, isMeant).catch(() => [])).find(isMeant) ??
      (await session.discovery.allKinds(signal, isMeant)).served.find(isMeant);
    if (!info) return { unreadable: `its owner ${describeTarget({ kind, name })} is of a kind that is not served` };
    const found = await this.#read(info, info.namespaced ? namespace : undefined, name);
    return found && 'live' in found && found.live.metadata.uid !== uid ? undefined : found;
  }

  async #read(info: KindInfo, namespace: string | undefined, name: string): Promise<Found> {
    const { session, signal } = this.#search;
    const kind = withoutSchema(info);
    try {
      const live = await new Resource(session, kind).find({ namespace, name }, { signal, warn() {} });
      return live && { kind, live };
    } catch (error) {
      signal?.throwIfAborted();
      return { unreadable: `its owner cannot be read: ${errorMessage(error)}` };
    }
  }
}
