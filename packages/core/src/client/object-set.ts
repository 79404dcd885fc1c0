import { Resource, withFieldManager } from '../api/resource.ts';
import { getSession, type Session } from '../api/session.ts';
import type { Selection } from '../api/types.ts';
import type { RemoveOptions } from '../apply/types.ts';
import { toWire } from '../schema/casing.ts';
import { assertDescriptor, type Casing, type Kind } from '../schema/kind.ts';
import { findCrdKind, isDefinition } from '../sets/defined-kinds.ts';
import { ensureMembers } from '../sets/ensure-all.ts';
import { toMember, type Member } from '../sets/member.ts';
import { prepareSet } from '../sets/prepare-set.ts';
import { removeMembers, removeSelected, selectMembers } from '../sets/remove-all.ts';
import { boundedLookUp, resolveMembers, type KindLookUp, type LookUp, type ResolvedSet } from '../sets/resolve.ts';
import { isResolved, Scheduler, type Resolved } from '../sets/schedule.ts';
import type { SetResult, EnsureAllOptions, SetOptions } from '../sets/types.ts';
import { fencesOnly } from '../util/fence.ts';
import type { JsonObject } from '../util/json.ts';
import type { Target } from '../util/text.ts';
import type { Cluster } from './cluster-types.ts';
import { SetCasing } from './set-casing.ts';

export interface ResolveOptions extends KindLookUp {
  /** With `either`, fields may be in both spellings until `rewrite` has made them wire names. */
  casing?: Casing | 'either' | undefined;
  /** The kind of every object, so that none is looked up. */
  kind?: Kind | undefined;
  /** For objects that name none, in place of the connection's. */
  namespace?: string | undefined;
  timeout?: number | undefined;
  fieldManager?: string | undefined;
  onWarning?: (message: string) => void;
}

/** An object of a set whose kind is known. */
export interface SetObject {
  object: JsonObject;
  kind: Kind;
  target: Target;
  warn: (message: string) => void;
}

const toSetObject = ({ input, resource, target, warnings }: Resolved): SetObject => ({
  object: input as JsonObject,
  kind: resource.kind,
  target,
  warn: (message) => warnings.push(message),
});

/** Objects of any kinds, between the finding of their kinds and the first write. A failure stays with its object. */
export class ObjectSet {
  readonly resolved: ResolvedSet;
  readonly #lookUp: LookUp;
  readonly casing = new SetCasing();
  /** Whether the objects were listed, so that none which has taken one's name since is touched. */
  #isSelection = false;

  private constructor(set: ResolvedSet, lookUp: LookUp) {
    this.resolved = set;
    this.#lookUp = lookUp;
  }

  static async resolve(
    from: Cluster | Session,
    objects: Iterable<object>,
    options: ResolveOptions,
  ): Promise<ObjectSet> {
    const { casing = 'wire', kind, byOtherNames = false, signal, timeout, fieldManager, onWarning } = options;
    const own = 'transport' in from ? from : getSession(from);
    const session = {
      ...(fieldManager === undefined ? own : withFieldManager(own, fieldManager)),
      namespace: options.namespace ?? own.namespace,
      warn: onWarning ?? own.warn,
    };
    const members = Array.from(objects, toMember);
    const lookUp = boundedLookUp(signal, timeout);
    if (kind) {
      assertDescriptor(kind);
      const resource = new Resource(session, { ...kind, casing: 'wire' }, signal);
      for (const member of members) Object.assign(member, { resource, target: { ...member.target, kind: kind.kind } });
    } else if (casing !== 'wire') {
      // The kinds that a CRD defines are read from its wire names.
      const crds = members.filter(({ target }) => isDefinition(target, byOtherNames));
      await lookUp(crds, async (crd, bounded) => {
        const info = await findCrdKind(crd.target, session.discovery, bounded);
        crd.input = toWire(await session.discovery.describe(info, bounded), crd.input);
      });
    }
    const resolved = kind ? { members, definers: new Map() } : await resolveMembers(session, members, lookUp, options);
    const set = new ObjectSet(resolved, lookUp);
    if (casing === 'snake') await set.#useSnakeCase();
    return set;
  }

  /** Those that have not failed. */
  get objects(): SetObject[] {
    return this.resolved.members.filter(isResolved).map(toSetObject);
  }

  /** Replaces each object by what `rewrite` gives. Here its kind has its schema. */
  rewrite(rewrite: (given: SetObject) => object | Promise<object>): Promise<void> {
    return this.#withSchemas(async (member, kind) => {
      member.input = await rewrite({ ...toSetObject(member), kind });
    });
  }

  /** The stored objects that each object stands for. */
  async select(selectionFor: (given: SetObject) => Selection & { all?: boolean }): Promise<ObjectSet> {
    const selected: Member[][] = [];
    for (const member of this.resolved.members) {
      const found = isResolved(member) && selectMembers(member.resource, selectionFor(toSetObject(member)));
      selected.push(found ? await found.catch((error: Error) => [{ ...member, error }]) : [member]);
    }
    const set = new ObjectSet({ members: selected.flat(), definers: new Map() }, this.#lookUp);
    set.#isSelection = true;
    return set;
  }

  /** An object that is not wanted is `skipped`. */
  async ensure(options: EnsureAllOptions, isWanted: (object: object) => boolean = () => true): Promise<SetResult> {
    const members = this.resolved.members.filter((member) => member.error ?? isWanted(member.input));
    const running = this.casing.forEnsure(options);
    const scheduler = new Scheduler(members, running);
    const prepared = await prepareSet({ ...this.resolved, members }, running, scheduler);
    // A write under way is let finish, so only the scheduler has the signal.
    await ensureMembers({ ...prepared, scheduler, options: { ...running, signal: fencesOnly(running.signal) } });
    return this.casing.conclude(this.resolved.members, options);
  }

  async remove(options: RemoveOptions & SetOptions): Promise<SetResult> {
    const removing = this.casing.withProgress(options);
    await (this.#isSelection
      ? removeSelected(this.resolved.members, removing)
      : removeMembers(this.resolved, removing));
    return this.casing.conclude(this.resolved.members, options);
  }

  #withSchemas(work: (member: Resolved, kind: Kind) => Promise<void> | void): Promise<void> {
    return this.#lookUp(this.resolved.members, async (member, signal) => {
      if (isResolved(member)) await work(member, await member.resource.described(signal));
    });
  }

  #useSnakeCase(): Promise<void> {
    return this.#withSchemas((member, kind) => {
      member.input = this.casing.useSnakeCase(member.resource, kind).toWire(member.input) as object;
    });
  }
}
