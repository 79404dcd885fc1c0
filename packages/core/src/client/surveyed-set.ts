import { appliedState } from '../apply/applied-state.ts';
import { withoutServerFields } from '../apply/desired.ts';
import { hasClaimsRetained } from '../gate/scale-down.ts';
import type { Kind } from '../schema/kind.ts';
import { ensureMembers } from '../sets/ensure-all.ts';
import type { SetApplyOptions } from '../sets/predict-offline.ts';
import type { PreparedSet } from '../sets/prepare-set.ts';
import { readLive } from '../sets/read-live.ts';
import { byObject, isResolved, Scheduler, type Resolved } from '../sets/schedule.ts';
import type { SetResult } from '../sets/types.ts';
import { writeMembers } from '../sets/write-members.ts';
import { fencesOnly } from '../util/fence.ts';
import type { WireObject } from '../util/object.ts';
import type { Target } from '../util/text.ts';
import type { EnsureAllOptions } from './cluster-types.ts';
import type { SetCasing } from './set-casing.ts';

export type SurveyedOptions = EnsureAllOptions &
  Pick<
    SetApplyOptions,
    'beforeWrite' | 'protection' | 'recreateIf' | 'leftovers' | 'ignoresFailedDependencies' | 'afterWrite'
  >;

/** One object of a set, however often it is mentioned. */
export class SurveyedObject {
  readonly #mentions: Resolved[];
  readonly #first: Resolved;
  readonly #last: Resolved;
  readonly kind: Kind;
  readonly target: Target;
  /** As it will be sent: in wire names, with its namespace and its final name. */
  readonly desired: WireObject;
  readonly fieldManager: string;
  /** What is stored, if the set has yet to bring the version at which it is declared. */
  atOtherVersion: WireObject | undefined;

  constructor(mentions: Resolved[]) {
    this.#mentions = mentions;
    this.#first = mentions[0] as Resolved;
    this.#last = mentions.at(-1) as Resolved;
    const { resource, target, input } = this.#last;
    this.kind = resource.kind;
    this.target = target;
    this.desired = withoutServerFields(resource.kind, input as WireObject);
    this.fieldManager = resource.session.fieldManager;
  }

  get live(): WireObject | undefined {
    return this.#first.known?.live;
  }

  get wasRead(): boolean {
    return this.#first.known !== undefined;
  }

  /** What its write left, once that is done. */
  get written(): WireObject | undefined {
    return this.#last.written;
  }

  get hasFailed(): boolean {
    return this.#first.error !== undefined;
  }

  /** What was there before the set's write. Its write may have found one that the first read did not. */
  get previous(): WireObject | undefined {
    return this.live ?? this.atOtherVersion ?? (this.#first.result?.previous as WireObject | undefined);
  }

  /** Its newest known state. */
  get latest(): WireObject | undefined {
    return (this.#last.result?.object as WireObject | undefined) ?? this.previous;
  }

  /** Stays the same for as long as applying this object over `stored` again would do nothing. */
  appliedState(stored: WireObject, adopt: readonly string[] = []): unknown {
    if (hasClaimsRetained(this.desired, stored)) return undefined;
    return appliedState(this.desired, stored, [this.fieldManager, ...adopt, ...(this.#first.adopt ?? [])]);
  }

  /** Saves memory, if what is about to be read is much like this. */
  set lastSeen(state: WireObject | undefined) {
    this.#first.lastSeen = state;
  }

  /** Makes the fields of these managers ours, in this object alone. */
  adopt(managers: string[]): void {
    if (managers.length) for (const mention of this.#mentions) mention.adopt = managers;
  }

  /** Reports it as unchanged, with no request. */
  skipWrite(): void {
    this.#first.known = { live: this.live, isApplied: true };
  }

  warn(message: string): void {
    this.#first.warnings.push(message);
  }

  fail(error: Error): void {
    this.#first.error = error;
  }
}

/** A set whose objects are final, for a caller that looks at all that is stored before the first write. */
export class SurveyedSet {
  readonly #set: PreparedSet;
  readonly #casing: SetCasing;
  readonly #objects: Map<Resolved, SurveyedObject>;

  constructor(set: PreparedSet, casing: SetCasing) {
    this.#set = set;
    this.#casing = casing;
    const all = byObject(set.members.filter(isResolved));
    this.#objects = new Map(all.map((mentions) => [mentions[0] as Resolved, new SurveyedObject(mentions)]));
  }

  /** Those that passed their checks. */
  get objects(): SurveyedObject[] {
    return [...this.#objects.values()];
  }

  /** Reads every object. Those that `isLabelled` are looked for by the selector first. */
  async readLive(selector: string, isLabelled: (object: SurveyedObject) => boolean, options: EnsureAllOptions) {
    const { members, definer } = this.#set;
    const scheduler = new Scheduler(members, this.#casing.withProgress(options));
    const labelled = { selector, has: (member: Resolved) => isLabelled(this.#objects.get(member) as SurveyedObject) };
    // Without its CRD an object is absent, and to ask for it would cost a discovery of the whole cluster.
    const isDefinedLater = (member: Resolved) => definer(member) !== undefined && !labelled.has(member);
    const { now = [], later = [] } = Object.groupBy([...this.#objects.keys()].filter(isResolved), (member) =>
      isDefinedLater(member) ? 'later' : 'now',
    );
    await readLive(now, scheduler, labelled);
    for (const member of later) member.known = definer(member)?.known?.live ? undefined : { live: undefined };
    await readLive(
      later.filter(({ known }) => !known),
      scheduler,
      labelled,
    );
  }

  /** Throws a `SetError` if any object has failed, or the signal has aborted. */
  refuseFailures(signal: AbortSignal | undefined): void {
    if (signal?.aborted || this.#set.members.some(({ error }) => error))
      this.#casing.conclude(this.#set.members, { signal });
  }

  /** Writes one object ahead of the rest. `ensure` reports it. */
  async writeAhead(object: SurveyedObject, options: SurveyedOptions): Promise<void> {
    const member = [...this.#objects.keys()].filter((first) => this.#objects.get(first) === object);
    await writeMembers(this.#running({ ...options, onProgress: undefined }), member);
    this.refuseFailures(options.signal);
  }

  async ensure(options: SurveyedOptions): Promise<SetResult> {
    await ensureMembers(this.#running(options));
    return this.#casing.conclude(this.#set.members, options);
  }

  #running(options: SurveyedOptions) {
    const running = this.#casing.forEnsure(options);
    return {
      ...this.#set,
      scheduler: new Scheduler(this.#set.members, running),
      options: { ...running, signal: fencesOnly(options.signal) },
    };
  }
}
