import {
  ConfigError,
  ConflictError,
  readinessOf,
  ValidationError,
  type Cluster,
  type Kind,
  type Protection,
  type Ref,
  type Result,
  type StoredObject,
} from '../../index.ts';
import { formatGroupKind } from '../../spec.ts';
import { readAnnotation, unreadableOptions } from '../../util/annotations.ts';
import { asObject, asText, dig, isObject, sortKeys, stringifyJson, type JsonObject } from '../../util/json.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { describeTarget } from '../../util/text.ts';
import { isMetBy, parseLabelSelector } from '../shared/label-selector.ts';
import { refuseGoingOwner, refuseOthersKeys } from './adoption.ts';
import type { Caches } from './caches.ts';
import { summarize, type JudgedChild } from './children-ready.ts';
import type { ChildOptions, ReadyCondition } from './control-types.ts';
import { controllingOwner, refuseForeign, toTarget, withOwner } from './owners.ts';
import { protectChildren, pruneChildren } from './prune-children.ts';
import type { Log } from './running-types.ts';
import { toKey } from './store.ts';
import type { Tracking } from './tracker.ts';

/** Says what was last applied, so that a value which the server has rewritten is known not to have drifted. */
const APPLIED = 'perkind.dev/applied';

/** The server stores these as they are given, and the hash of a short secret would give it away. */
const STORED_AS_GIVEN = ['ConfigMap', 'Secret'];

function withDigest(kind: Kind, desired: WireObject): WireObject {
  if (STORED_AS_GIVEN.includes(formatGroupKind(kind))) return desired;
  const digest = process.getBuiltinModule('node:crypto').hash('sha256', stringifyJson(sortKeys(desired)), 'base64url');
  // The first character is the format.
  return withMetadata(desired, {
    annotations: { ...desired.metadata.annotations, [APPLIED]: `1${digest.slice(0, 22)}` },
  });
}

/** In the kind's casing. */
export type ShownResult = Result<JsonObject | undefined>;

const childKey = (kind: Kind, place: Partial<Ref>) => `${formatGroupKind(kind)} ${toKey(place)}`;

const labelOf = (kind: Kind, child: unknown) =>
  describeTarget({ kind: kind.kind, name: asText(dig(child, 'metadata', 'name')) });

/** The children of one object, during one reconcile. */
export class Children {
  readonly #caches: Caches;
  readonly #owner: WireObject;
  readonly #log: Log;
  readonly #signal: AbortSignal;
  readonly #began = performance.now();
  /** What this reconcile has ensured or read, with whether it was told that there is no such object. */
  readonly #named = new Map<string, { isAbsent: boolean; stored?: StoredObject | undefined }>();
  /** The calls of `ensure` that have not succeeded. */
  readonly #unfinished = new Set<JudgedChild>();
  /** Each child as its last `ensure` has left it, in its kind's casing. */
  readonly #ensured = new Map<string, { kind: Kind; object: JsonObject }>();

  constructor(caches: Caches, owner: WireObject, log: Log, signal: AbortSignal) {
    this.#caches = caches;
    this.#owner = owner;
    this.#log = log;
    this.#signal = signal;
  }

  /** The namespace defaults to the owner's. */
  async find(kind: Kind, ref: Ref, tracking?: Tracking): Promise<WireObject | undefined> {
    const client = this.#caches.client(kind);
    const place = client.address({ ...ref, namespace: ref.namespace ?? this.#owner.metadata.namespace });
    const live = await this.#caches.find(kind, place, this.#signal, tracking);
    this.#named.set(childKey(kind, place), { isAbsent: !live, stored: live && { kind, live } });
    return live;
  }

  /** Also gives the state that the write began from. */
  async ensure(
    kind: Kind,
    child: unknown,
    given: ChildOptions<JsonObject>,
  ): Promise<{ result: ShownResult; known: WireObject | undefined }> {
    const call: JudgedChild = { label: labelOf(kind, child), state: 'pending', reason: 'it has not been written' };
    this.#unfinished.add(call);
    this.#caches.presence.refuseAbsent(kind);
    const client = this.#caches.client(kind);
    const { fieldManager } = this.#caches;
    const signal = this.#signal;
    const { appendHash, validate, ...writing } = given;
    const placed = (kind.namespaced ? this.#inOwnersNamespace(child) : child) as JsonObject;
    const prepared = await client.api.prepare(placed, { appendHash, validate, signal });
    const problems = unreadableOptions(prepared);
    if (problems.length) throw new ValidationError(toTarget(prepared), problems);
    const desired = withDigest(kind, withOwner(prepared, this.#owner, kind.casing));
    const key = childKey(kind, desired.metadata);
    const wasAbsent = this.#named.get(key)?.isAbsent;
    this.#named.set(key, { isAbsent: false });

    const beforeWrite = async (live: WireObject) => {
      refuseForeign(live, this.#owner);
      // What the reconcile made up for a new object, such as a password, must not replace that of one which is there.
      if (wasAbsent)
        throw new ConflictError(
          toTarget(live),
          { code: 409, reason: 'Conflict' },
          'it has appeared since this reconcile read it',
        );
      if (!controllingOwner(live)) await this.#beforeAdopting(live, desired, fieldManager, given.adopt);
    };
    const known = await this.#caches.findCached(kind, desired.metadata, this.#signal);
    const digest = readAnnotation(desired, APPLIED);
    const wasApplied = digest !== undefined && digest === readAnnotation(known?.live, APPLIED);
    const live = known && (known.live ?? null);
    const guards = { beforeWrite, protect: this.#protection };
    const result = await client.api.ensure(desired, { ...writing, ...guards, live, wasApplied, fieldManager, signal });
    this.#named.set(key, { isAbsent: false, stored: { kind, live: client.fromAnswer(result.object) } });
    this.#ensured.set(key, { kind, object: result.object });
    this.#unfinished.delete(call);
    return { result, known: known?.live };
  }

  /** Logs ahead of the write, so that no adoption goes untold if the reconcile ends there. */
  async #beforeAdopting(live: WireObject, desired: WireObject, fieldManager: string, adopt?: readonly string[]) {
    refuseOthersKeys(live, desired, fieldManager, adopt);
    await refuseGoingOwner(live, this.#owner, this.#caches.primary.client, this.#signal);
    const message = `it adopts ${describeTarget(toTarget(live))}, which exists already, and will be deleted with it`;
    this.#log({ level: 'warn', message, object: toTarget(this.#owner) });
  }

  #inOwnersNamespace(child: unknown): unknown {
    if (!isObject(child) || dig(child, 'metadata', 'namespace')) return child;
    return { ...child, metadata: { ...asObject(child.metadata), namespace: this.#owner.metadata.namespace } };
  }

  ready(): ReadyCondition {
    const judged = [...this.#ensured.values()].map(({ kind, object }) => {
      const label = labelOf(kind, object);
      const mayChange = kind.custom || kind.subresources.includes('status');
      if (mayChange && !this.#isWatched(kind, object))
        throw new ConfigError(
          `childrenReady: ${label} is not among what \`owns\` selects, so no change of its status would be seen; add it there`,
        );
      return { label, ...readinessOf(kind, object) };
    });
    return summarize([...judged, ...this.#unfinished]);
  }

  /** Whether a change of this child reconciles its owner, as far as its kind and labels tell. */
  #isWatched(kind: Kind, child: JsonObject): boolean {
    const labels = asObject(dig(child, 'metadata', 'labels'));
    const selects = (selector: string | undefined) =>
      parseLabelSelector(selector).every((term) => !term || isMetBy(term, labels));
    return this.#caches.owned.some(
      ({ view }) =>
        formatGroupKind(view.client.kind) === formatGroupKind(kind) &&
        view.watches.some(({ source }) => selects(source.scope.labelSelector)),
    );
  }

  /** Deletes only what this controller has applied, for this very owner. */
  async prune(cluster: Cluster): Promise<ShownResult[]> {
    // After an `ensure` that failed, it is not known what the reconcile declares.
    if (this.#unfinished.size) return [];
    // A reconcile that was told that a kind is absent has had no chance to declare its children of that kind.
    const undeclared = ({ kind, live }: StoredObject) =>
      !this.#named.has(childKey(kind, live.metadata)) && !this.#caches.presence.wasAbsentSince(kind, this.#began);
    const warn = (message: string) => this.#log({ level: 'warn', message, object: toTarget(this.#owner) });
    const pruning = { cluster, caches: this.#caches, owner: this.#owner, protection: this.#protection, warn };
    return pruneChildren({ ...pruning, signal: this.#signal }, undeclared);
  }

  get #protection(): Protection {
    const declared = () => [...this.#named.values()].flatMap(({ stored }) => stored ?? []);
    return protectChildren(this.#caches, declared);
  }
}
