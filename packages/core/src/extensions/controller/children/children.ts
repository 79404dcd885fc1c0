import { NotFoundError, ValidationError } from '../../../index.ts';
import type { Cluster, Kind, ObjectReadiness, Protection, Ref, Result, StoredObject } from '../../../index.ts';
import { formatGroupKind } from '../../../spec.ts';
import { ONCE, runsOnce, unreadableOptions } from '../../../util/annotations.ts';
import { asObject, dig, isObject, type JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { checkReference } from '../../../util/reference.ts';
import { describeTarget, formatPath } from '../../../util/text.ts';
import { isJob } from '../../shared/job-states.ts';
import { refuseGoingOwner, refuseOthersKeys } from './adoption.ts';
import { hasSameDigest, withDigest } from './applied-digest.ts';
import type { Caches } from '../reconcile/caches.ts';
import { EnsuredChildren, refuseUnwatched } from './children-ready.ts';
import type { ChildOptions, ReadyCondition } from '../control-types.ts';
import { OnceChildren } from './once-children.ts';
import { conflict, controllingOwner, refuseForeign, toTarget, withOwner } from './owners.ts';
import { protectChildren, pruneChildren, removeChild } from './prune-children.ts';
import type { Log } from '../running-types.ts';
import { toKey } from '../cache/store.ts';
import type { Tracking } from '../reconcile/tracker.ts';

/** In the kind's casing. */
export type ShownResult = Result<JsonObject | undefined>;

interface Ensured {
  result: Result<JsonObject>;
  /** The state that the write began from. */
  known: WireObject | undefined;
  readiness?: ObjectReadiness | undefined;
}

type WriteOptions = Omit<ChildOptions<JsonObject>, 'appendHash' | 'validate'> & {
  /** Throws for a stored state that is not to be written over. */
  refuse: (live: WireObject) => void;
  mustExist?: boolean;
};

const NO_CHANGE = { changed: false, previous: undefined, diff: [], warnings: [] };

const childKey = (kind: Kind, place: Partial<Ref>) => `${formatGroupKind(kind)} ${toKey(place)}`;

/** The children of one object, during one reconcile. */
export class Children {
  readonly #cluster: Cluster;
  readonly #caches: Caches;
  readonly #owner: WireObject;
  readonly #log: Log;
  readonly #signal: AbortSignal;
  readonly #began = performance.now();
  /** What this reconcile has ensured or read, with whether it was told that there is no such object. */
  readonly #named = new Map<string, { isAbsent: boolean; stored?: StoredObject | undefined }>();
  readonly #ensured: EnsuredChildren;
  readonly once: OnceChildren;

  constructor(cluster: Cluster, caches: Caches, owner: WireObject, log: Log, signal: AbortSignal) {
    this.#cluster = cluster;
    this.#caches = caches;
    this.#owner = owner;
    this.#log = log;
    this.#signal = signal;
    this.#ensured = new EnsuredChildren(owner.metadata.namespace);
    this.once = new OnceChildren(cluster, caches, owner, signal);
  }

  /** The namespace defaults to the owner's. */
  async find(kind: Kind, ref: Ref, tracking?: Tracking): Promise<WireObject | undefined> {
    const { key, live } = await this.#read(kind, ref, tracking);
    this.#named.set(key, { isAbsent: !live, stored: live && { kind, live } });
    return live;
  }

  async #read(kind: Kind, { name = '', namespace }: Partial<Ref>, tracking?: Tracking) {
    const place = this.#caches.client(kind).address({ name, namespace: namespace ?? this.#owner.metadata.namespace });
    return { key: childKey(kind, place), live: await this.#caches.find(kind, place, this.#signal, tracking) };
  }

  async ensure(kind: Kind, child: unknown, given: ChildOptions<JsonObject>): Promise<Ensured> {
    const finish = this.#ensured.begin(kind, child);
    this.#caches.presence.refuseAbsent(kind);
    const client = this.#caches.client(kind);
    const { appendHash, validate, ...writing } = given;
    const placed = (kind.namespaced ? this.#inOwnersNamespace(child) : child) as JsonObject;
    const prepared = await client.api.prepare(placed, { appendHash, validate, signal: this.#signal });
    const problems = unreadableOptions(prepared);
    if (runsOnce(prepared) && !isJob(prepared))
      problems.push({ path: formatPath(['metadata', 'annotations', ONCE]), message: 'is only for a Job' });
    if (problems.length) throw new ValidationError(toTarget(prepared), problems);
    const declared = withOwner(prepared, this.#owner, kind.casing);
    const key = childKey(kind, declared.metadata);
    const wasAbsent = this.#named.get(key)?.isAbsent;
    this.#named.set(key, { isAbsent: false });

    function refuse(live: WireObject): void {
      // What the reconcile made up for a new object, such as a password, must not replace that of one which is there.
      if (wasAbsent) throw conflict(live, 'it has appeared since this reconcile read it');
    }
    const ensured = runsOnce(declared)
      ? await this.#runOnce(kind, declared, writing)
      : await this.#write(kind, declared, { ...writing, refuse });
    const { result, readiness } = ensured;
    this.#named.set(key, { isAbsent: false, stored: { kind, live: client.fromAnswer(result.object) } });
    finish(key, { kind, object: result.object, readiness });
    return ensured;
  }

  async #write(kind: Kind, declared: WireObject, { refuse, ...writing }: WriteOptions): Promise<Ensured> {
    const { fieldManager } = this.#caches;
    const desired = withDigest(kind, declared);
    const beforeWrite = async (live: WireObject) => {
      refuseForeign(live, this.#owner);
      refuse(live);
      if (!controllingOwner(live)) await this.#beforeAdopting(live, desired, fieldManager, writing.adopt);
    };
    const known = await this.#caches.findCached(kind, desired.metadata, this.#signal);
    const start = { live: known && (known.live ?? null), wasApplied: hasSameDigest(desired, known?.live) };
    const guards = { beforeWrite, protect: this.#protection };
    const options = { ...writing, ...guards, ...start, fieldManager, signal: this.#signal };
    return { result: await this.#caches.client(kind).api.ensure(desired, options), known: known?.live };
  }

  async #runOnce(kind: Kind, declared: WireObject, options: Omit<WriteOptions, 'refuse'>): Promise<Ensured> {
    refuseUnwatched(this.#caches, kind, declared, 'once');
    const { live } = await this.#read(kind, declared.metadata);
    if (live) refuseForeign(live, this.#owner);
    const plan = await this.once.plan(declared, live);
    const { readiness } = plan;
    const object = this.#caches.client(kind).show(declared);
    const skipped: Ensured = { result: { ...NO_CHANGE, action: 'skipped', object }, known: live, readiness };
    if (plan.step === 'skip') {
      // What follows a wait takes the Job for complete.
      if (options.wait && plan.readiness.reason) throw conflict(declared, plan.readiness.reason);
      return skipped;
    }
    const mustExist = plan.step === 'update';
    if (live && !mustExist) {
      const { action, warnings } = await removeChild(this.#deleting, { kind, live });
      if (action === 'skipped') throw conflict(live, `it has another spec, and cannot be replaced. ${warnings.at(-1)}`);
    }
    function refuse(now: WireObject): void {
      if (!mustExist || now.metadata.uid !== live?.metadata.uid) throw conflict(now, 'another Job has its name by now');
    }
    try {
      return { ...(await this.#write(kind, plan.job, { ...options, recreate: false, mustExist, refuse })), readiness };
    } catch (error) {
      // Its TTL has removed it meanwhile.
      if (error instanceof NotFoundError && readiness) return skipped;
      throw error;
    }
  }

  /** Logs ahead of the write, so that no adoption goes untold if the reconcile ends there. */
  async #beforeAdopting(live: WireObject, desired: WireObject, fieldManager: string, adopt?: readonly string[]) {
    refuseOthersKeys(live, desired, fieldManager, adopt);
    await refuseGoingOwner(live, this.#owner, this.#caches.primary.client, this.#signal);
    this.#warn(`it adopts ${describeTarget(toTarget(live))}, which exists already, and will be deleted with it`);
  }

  #inOwnersNamespace(child: unknown): unknown {
    if (!isObject(child) || dig(child, 'metadata', 'namespace')) return child;
    return { ...child, metadata: { ...asObject(child.metadata), namespace: this.#owner.metadata.namespace } };
  }

  ready(): ReadyCondition {
    return this.#ensured.condition(this.#caches);
  }

  async remove(kind: Kind, ref: Ref): Promise<ShownResult> {
    checkReference(kind, ref);
    const { key, live } = await this.#read(kind, ref);
    const result: ShownResult = live
      ? await removeChild(this.#deleting, { kind, live })
      : { ...NO_CHANGE, action: 'unchanged', object: undefined };
    if (result.action === 'skipped') return result;
    this.#named.delete(key);
    this.#ensured.forget(key);
    return result;
  }

  /** Deletes only what this controller has applied, for this very owner. */
  async prune(): Promise<ShownResult[]> {
    // After an `ensure` that failed, it is not known what the reconcile declares.
    if (this.#ensured.hasUnfinished) return [];
    // A reconcile that was told that a kind is absent has had no chance to declare its children of that kind.
    const undeclared = ({ kind, live }: StoredObject) =>
      !this.#named.has(childKey(kind, live.metadata)) && !this.#caches.presence.wasAbsentSince(kind, this.#began);
    return pruneChildren(this.#deleting, undeclared, (message) => this.#warn(message));
  }

  #warn(message: string): void {
    this.#log({ level: 'warn', message, object: toTarget(this.#owner) });
  }

  get #deleting() {
    const parts = { cluster: this.#cluster, caches: this.#caches, once: this.once };
    return { ...parts, owner: this.#owner, protection: this.#protection, signal: this.#signal };
  }

  get #protection(): Protection {
    const declared = () => [...this.#named.values()].flatMap(({ stored }) => stored ?? []);
    return protectChildren(this.#caches, declared);
  }
}
