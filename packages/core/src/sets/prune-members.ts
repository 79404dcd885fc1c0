// Deletes what the gate has allowed. Nothing goes while an object that may need it is still there.
import { buildResult, type WireResult } from '../apply/result/diff.ts';
import { awaitGone, removeAt } from '../apply/remove.ts';
import type { PredictOptions, RemoveOptions } from '../apply/types.ts';
import { describeStored } from '../gate/stored.ts';
import type { StoredObject } from '../gate/types.ts';
import type { Allowed, Verdict } from '../gate/verdict.ts';
import { deadlineIn, waitDeadline, type Deadline } from '../readiness/deadline.ts';
import { fencesOnly } from '../util/fence.ts';
import { controllerFinalizers } from '../util/finalizers.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget, errorMessage } from '../util/text.ts';
import { givenTimeout } from '../util/time.ts';
import { applyStage, CUSTOM_RESOURCE_STAGE } from './order.ts';
import { Scheduler, type Resolved, type RunOptions } from './schedule.ts';

/** How long a caller who has not asked to wait, and names no timeout, waits for finalizers. */
const FINALIZER_TIMEOUT = 10_000;

export interface PrunedMember extends Resolved {
  stored: StoredObject;
  verdict: Verdict;
  /** It was deleted, and was last seen waiting on a finalizer. */
  isFinalizing?: boolean;
}

type Permitted = PrunedMember & { verdict: Allowed };

export interface PruningOptions extends RemoveOptions, PredictOptions, RunOptions {
  timeout?: number | undefined;
  isStillOurs?: ((live: WireObject) => boolean) | undefined;
  /** Gives fresh verdicts, for after a wait. */
  judgeAgain(candidates: StoredObject[]): Promise<Verdict[]>;
}

const stageOf = ({ resource, verdict }: Permitted) =>
  verdict.awaitsController ? CUSTOM_RESOURCE_STAGE : applyStage(resource.kind);

/** The objects that wait for no other deletion, and of those the last stage of writing. In a cycle, only the stage counts. */
function nextBatch(remaining: Permitted[]): Permitted[] {
  const later = new Set(remaining.flatMap(({ verdict }) => verdict.goesBefore));
  const free = remaining.filter(({ stored }) => !later.has(stored));
  const byStage = Map.groupBy(free.length ? free : remaining, stageOf);
  return byStage.get(Math.max(...byStage.keys())) ?? [];
}

function skip(member: PrunedMember, why: string): void {
  const { resource, stored, target, warnings } = member;
  warnings.push(`${describeTarget(target)} is not deleted: ${why}`);
  member.result = buildResult(resource.kind, stored.live, stored.live, warnings, 'skipped');
}

const hasNotGone = ({ result, error, isFinalizing }: PrunedMember) =>
  Boolean(error ?? isFinalizing) || !result || result.action === 'skipped';

const awaitedBy = ({ stored, verdict }: Permitted): string[] => [
  ...controllerFinalizers(stored.live),
  ...(verdict.awaitsController ? ['its objects'] : []),
];

function whyItWaits(member: Permitted): string {
  const { stored, isFinalizing } = member;
  const state = isFinalizing ? `waits on ${awaitedBy(member).join(', ')}` : 'has not gone';
  return `${describeStored(stored)} ${state}, and may need it. Run this again once that has gone`;
}

/** Remembers what has not gone from one run to the next. */
export class Pruning {
  readonly #options: PruningOptions;
  /** Those whose turn is over, and that are still there. */
  #stuck: Permitted[] = [];
  #deadline: Deadline | undefined;

  constructor(options: PruningOptions) {
    this.#options = options;
  }

  /** Leaves the outcome of each object on its member. One that has had its turn is not tried again. */
  async run(members: PrunedMember[]): Promise<void> {
    const { check, wait } = this.#options;
    const scheduler = new Scheduler(members, { ...this.#options, continueOnError: true });
    const untried = members.filter(({ result, error }) => !result && !error);
    for (const member of untried) if (member.verdict.refusal) skip(member, member.verdict.refusal.reason);
    let remaining = untried.filter((member): member is Permitted => !member.verdict.refusal);

    while (remaining.length && !scheduler.stopped.aborted) {
      const batch = nextBatch(remaining);
      if (await this.#awaitFinalizers(batch, scheduler)) await this.#judgeAgain(remaining);
      this.#holdNeeded(batch);
      await scheduler.write(batch, (member) => this.#delete(member as Permitted));
      const done = new Set(batch);
      remaining = remaining.filter((member) => !done.has(member));
      if (wait && !check) {
        const mayTakeLong = batch.some(({ isFinalizing }) => isFinalizing);
        await scheduler.wait(batch, (member) => this.#awaitGone(member as Permitted, scheduler));
        if (mayTakeLong) await this.#judgeAgain(remaining);
      }
      this.#stuck = this.#stuck.concat(batch).filter(hasNotGone);
    }
  }

  async #delete(member: Permitted): Promise<void> {
    if (member.result) return;
    const { resource, target, warnings, stored, verdict } = member;
    const { check, signal, isStillOurs = () => true } = this.#options;
    const permit = { uid: verdict.uid, holdsFor: (live: WireObject) => verdict.holdsFor(live) && isStillOurs(live) };
    const options = { ...this.#options, permit, signal: fencesOnly(signal) };
    const result = await removeAt(resource, target, options, warnings, stored.live);
    if (result.action === 'skipped') return skip(member, 'it has just been marked, or taken by another owner');
    member.result = result;
    // A dry run takes it that the finalizers of what it deletes will clear.
    const isReal = !check || !result.changed;
    member.isFinalizing = isReal && result.object !== undefined && awaitedBy(member).length > 0;
  }

  #holdNeeded(batch: Permitted[]): void {
    const neededBy = new Map(this.#stuck.flatMap((one) => one.verdict.needs.map((needed) => [needed, one] as const)));
    for (const member of batch) {
      const other = neededBy.get(member.stored);
      if (other && !member.result) skip(member, whyItWaits(other));
    }
  }

  /** Gives the finalizers that hold a batch up some time. Resolves to whether it has waited. */
  async #awaitFinalizers(batch: Permitted[], scheduler: Scheduler): Promise<boolean> {
    const { check, wait } = this.#options;
    const next = new Set(batch.map(({ stored }) => stored));
    const awaited = this.#stuck.filter((one) => one.isFinalizing && one.verdict.needs.some((other) => next.has(other)));
    if (check || wait || !awaited.length || Date.now() >= this.#startDeadline().at) return false;
    // The caller did not ask for this wait, so that it fails is no error.
    await scheduler.wait(awaited, (member) => this.#awaitGone(member as Permitted, scheduler).catch(() => undefined));
    this.#stuck = this.#stuck.filter(hasNotGone);
    return true;
  }

  /** All waits share one deadline, whose clock starts with the first of them. */
  #startDeadline(): Deadline {
    const { wait } = this.#options;
    const timeout = givenTimeout(this.#options) ?? (wait ? undefined : FINALIZER_TIMEOUT);
    return (this.#deadline ??= deadlineIn(timeout, waitDeadline(wait).pollInterval));
  }

  async #awaitGone(member: Permitted, { stopped }: Scheduler): Promise<void> {
    await awaitGone(
      member.resource,
      member.result as WireResult,
      { wait: true, signal: stopped },
      this.#startDeadline(),
    );
    member.isFinalizing = false;
  }

  /** While we waited, somebody may have marked or added what the rest would take along. */
  async #judgeAgain(remaining: Permitted[]): Promise<void> {
    const undecided = remaining.filter(({ result }) => !result);
    if (this.#options.signal?.aborted || !undecided.length) return;
    try {
      const verdicts = await this.#options.judgeAgain(undecided.map(({ stored }) => stored));
      for (const [index, { refusal }] of verdicts.entries())
        if (refusal) skip(undecided[index] as Permitted, refusal.reason);
    } catch (error) {
      for (const member of undecided) skip(member, errorMessage(error));
    }
  }
}
