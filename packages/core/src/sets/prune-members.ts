// Deletes what the gate has allowed. Nothing goes while an object that may need it is still there.
import { buildResult, type WireResult } from '../apply/diff.ts';
import { awaitGone, removeAt } from '../apply/remove.ts';
import type { RemoveOptions } from '../apply/types.ts';
import { describeStored, type StoredObject } from '../gate/stored.ts';
import type { Allowed, Verdict } from '../gate/types.ts';
import { deadlineIn, waitDeadline, type Deadline } from '../readiness/deadline.ts';
import { fencesOnly } from '../util/fence.ts';
import { controllerFinalizers } from '../util/finalizers.ts';
import { describeTarget } from '../util/text.ts';
import { givenTimeout } from '../util/time.ts';
import { applyStage } from './order.ts';
import { Scheduler, type Resolved, type RunOptions } from './schedule.ts';

/** How long a caller who has not asked to wait, and names no timeout, waits for finalizers. */
const FINALIZER_TIMEOUT = 10_000;

export interface PrunedMember extends Resolved {
  stored: StoredObject;
  permit: Allowed;
  /** It was deleted, and was last seen waiting on a finalizer. */
  isFinalizing?: boolean;
}

export interface PruneOptions extends RemoveOptions, RunOptions {
  timeout?: number | undefined;
  /** Gives fresh verdicts, for after a wait. */
  judgeAgain(candidates: StoredObject[]): Promise<Verdict[]>;
}

/** Those that nothing has to go before, in the reverse order of writing. In a cycle, the stages alone decide. */
function nextBatch(remaining: PrunedMember[]): PrunedMember[] {
  const later = new Set(remaining.flatMap(({ permit }) => permit.goesBefore));
  const free = remaining.filter(({ stored }) => !later.has(stored));
  const byStage = Map.groupBy(free.length ? free : remaining, ({ resource }) => applyStage(resource.kind));
  return byStage.get(Math.max(...byStage.keys())) ?? [];
}

function skip(member: PrunedMember, why: string): void {
  const { resource, stored, target, warnings } = member;
  warnings.push(`${describeTarget(target)} is not deleted: ${why}`);
  member.result = buildResult(resource.kind, stored.live, stored.live, warnings, 'skipped');
}

const hasNotGone = ({ result, error, isFinalizing }: PrunedMember) =>
  Boolean(error ?? isFinalizing) || !result || result.action === 'skipped';

function whyItWaits({ stored, isFinalizing }: PrunedMember): string {
  const state = isFinalizing ? `waits on ${controllerFinalizers(stored.live).join(', ')}` : 'has not gone';
  return `${describeStored(stored)} ${state}, and may need it. Run this again once that has gone`;
}

class Pruning {
  readonly #options: PruneOptions;
  readonly #scheduler: Scheduler;
  #remaining: PrunedMember[];
  /** Those whose turn is over, and that are still there. */
  #stuck: PrunedMember[] = [];
  #deadline: Deadline | undefined;

  constructor(members: PrunedMember[], options: PruneOptions) {
    this.#options = options;
    this.#scheduler = new Scheduler(members, { ...options, continueOnError: true });
    this.#remaining = members;
  }

  async run(): Promise<void> {
    while (this.#remaining.length && !this.#scheduler.stopped.aborted) {
      const batch = nextBatch(this.#remaining);
      await this.#awaitFinalizers(batch);
      this.#holdNeeded(batch);
      await this.#scheduler.write(batch, (member) => this.#delete(member as PrunedMember));
      if (this.#options.wait) await this.#awaitGone(batch);
      const done = new Set(batch);
      this.#remaining = this.#remaining.filter((member) => !done.has(member));
      this.#stuck = this.#stuck.concat(batch).filter(hasNotGone);
    }
  }

  async #delete(member: PrunedMember): Promise<void> {
    if (member.result) return;
    const { resource, target, warnings, stored, permit } = member;
    const result = await removeAt(
      resource,
      target,
      { ...this.#options, permit, signal: fencesOnly(this.#options.signal) },
      warnings,
      stored.live,
    );
    if (result.action === 'skipped') return skip(member, 'it has just been marked, or taken by another owner');
    member.result = result;
    // A dry run takes it that the finalizers of what it deletes will clear.
    const isReal = !this.#options.check || !result.changed;
    member.isFinalizing = isReal && result.object !== undefined && controllerFinalizers(stored.live).length > 0;
  }

  #holdNeeded(batch: PrunedMember[]): void {
    const neededBy = new Map(this.#stuck.flatMap((one) => one.permit.needs.map((needed) => [needed, one] as const)));
    for (const member of batch) {
      const other = neededBy.get(member.stored);
      if (other && !member.result) skip(member, whyItWaits(other));
    }
  }

  /** Gives the finalizers that hold a batch up some time. */
  async #awaitFinalizers(batch: PrunedMember[]): Promise<void> {
    const { check, wait } = this.#options;
    const next = new Set(batch.map(({ stored }) => stored));
    const awaited = this.#stuck.filter((one) => one.isFinalizing && one.permit.needs.some((other) => next.has(other)));
    if (check || !awaited.length || wait) return;
    this.#deadline ??= deadlineIn(givenTimeout(this.#options) ?? FINALIZER_TIMEOUT);
    if (Date.now() >= this.#deadline.at) return;
    // The caller did not ask for this wait, so that it fails is no error.
    await this.#scheduler.wait(awaited, (member) => this.#awaitOne(member as PrunedMember).catch(() => undefined));
    this.#stuck = this.#stuck.filter(hasNotGone);
    await this.#judgeAgain();
  }

  async #awaitGone(batch: PrunedMember[]): Promise<void> {
    const mayTakeLong = batch.some(({ isFinalizing }) => isFinalizing) && !this.#options.check;
    this.#deadline ??= waitDeadline(this.#options.wait);
    await this.#scheduler.wait(batch, (member) => this.#awaitOne(member as PrunedMember));
    if (mayTakeLong) await this.#judgeAgain();
  }

  async #awaitOne(member: PrunedMember): Promise<void> {
    const { check } = this.#options;
    const options = { check, wait: true, signal: this.#scheduler.stopped };
    await awaitGone(member.resource, member.result as WireResult, options, this.#deadline);
    if (!check) member.isFinalizing = false;
  }

  /** While we waited, somebody may have marked or added what the rest would take along. */
  async #judgeAgain(): Promise<void> {
    const undecided = this.#remaining.filter(({ result, error }) => !result && !error);
    if (this.#scheduler.stopped.aborted || !undecided.length) return;
    const verdicts = await this.#options
      .judgeAgain(undecided.map(({ stored }) => stored))
      .catch((error: Error) => error);
    for (const [index, member] of undecided.entries()) {
      const verdict =
        verdicts instanceof Error ? ({ allowed: false, reason: verdicts.message } as const) : verdicts[index];
      if (verdict && !verdict.allowed) skip(member, verdict.reason);
    }
  }
}

/** Leaves the outcome of each object on its member. */
export const pruneMembers = (members: PrunedMember[], options: PruneOptions): Promise<void> =>
  new Pruning(members, options).run();
