// A write that the server refuses because of an object which the same run would prune afterwards.
import type { WireResult } from '../apply/result/diff.ts';
import { createOrUpdate } from '../apply/ensure.ts';
import { findObstacles, mayHaveObstacle, sharedAllocations } from '../apply/recreate/in-the-way.ts';
import { isOverQuota } from '../apply/recreate/quota.ts';
import { addressesOf, withoutHeldPorts } from '../apply/recreate/service-allocations.ts';
import { describeStored, isKind } from '../gate/stored.ts';
import { ApiError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget, type Target } from '../util/text.ts';
import { backoff, sleep } from '../util/time.ts';
import { retryOnConflict } from '../util/retry.ts';
import { predictFromSchema, type SetApplyOptions } from './predict-offline.ts';
import type { Resolved } from './schedule.ts';
import type { Deletion, PrunePlan } from './types.ts';

/** About half a minute for a quota, and some seconds for all else, to learn that an object has gone. */
const TRIES = { quota: 11, other: 6 };

/** The deletions that the writes of one run may bring forward. */
export class Room {
  readonly #planPrune: () => Promise<PrunePlan>;
  readonly #removals = new Map<Deletion, Promise<unknown>>();
  #plan: Promise<PrunePlan> | undefined;

  constructor(planPrune: () => Promise<PrunePlan>) {
    this.#planPrune = planPrune;
  }

  async list(): Promise<Deletion[]> {
    const { deletions } = await this.#planned();
    return deletions.filter(({ refusal, waitsFor }) => !refusal && !waitsFor.length);
  }

  /** Deletes it once, however many writes ask. Resolves to whether it has gone. */
  async remove(deletion: Deletion, forObject: Target): Promise<boolean> {
    deletion.madeRoomFor.push(forObject);
    const removal = this.#removals.get(deletion) ?? this.#planned().then((plan) => plan.apply({ only: [deletion] }));
    this.#removals.set(deletion, removal);
    await removal;
    return ['deleted', 'unchanged'].includes(deletion.result?.action ?? '');
  }

  #planned(): Promise<PrunePlan> {
    return (this.#plan ??= this.#planPrune());
  }
}

interface Writing {
  member: Resolved;
  desired: WireObject;
  options: SetApplyOptions;
  room: Room;
  write: () => Promise<WireResult>;
  stopped: AbortSignal;
}

function onceNoticed({ write, stopped }: Writing, first: ApiError): Promise<WireResult> {
  const isSame = (error: unknown) => error instanceof ApiError && error.message === first.message;
  return retryOnConflict(write, {
    tries: TRIES.quota + 1,
    isConflict: (error, tries) => isOverQuota(error) || (isSame(error) && tries <= TRIES.other),
    beforeRetry: (_, tries) => sleep(backoff(tries - 1), stopped),
  });
}

/** A Service's ports are checked before all else, so its refusal does not show that the rest of it is valid. */
async function refuseInvalidService({ member, desired, options }: Writing, holders: Deletion[]): Promise<void> {
  const trial = holders.reduce((service, { live }) => withoutHeldPorts(service, live), desired);
  await createOrUpdate(member.resource, trial, { ...options, check: true }, []).catch((error: unknown) => {
    if (!isOverQuota(error)) throw error;
  });
}

async function removeAll({ member, room }: Writing, obstacles: Deletion[]): Promise<boolean> {
  const outcomes = await Promise.all(obstacles.map((one) => room.remove(one, member.target)));
  const note = (one: Deletion) =>
    `${describeStored(one)} is in the way of ${describeTarget(member.target)}, and so is deleted first`;
  member.warnings.push(...obstacles.filter((_, index) => outcomes[index]).map(note));
  return outcomes.every(Boolean);
}

/** Deletes what a refusal shows to be in the way, and writes again. Throws the refusal if nothing is. */
async function writePast(writing: Writing, refusal: unknown, removed: Deletion[]): Promise<WireResult> {
  if (!mayHaveObstacle(refusal)) throw refusal;
  const { member, desired, options, room } = writing;
  const others = (await room.list()).filter((one) => !removed.includes(one));
  const { all, anyOf } = findObstacles(others, { kind: member.resource.kind, live: desired }, refusal);
  const obstacles = all.length ? all : anyOf.filter((one) => !one.madeRoomFor.length).slice(0, 1);
  if (!obstacles.length) throw refusal;
  if (all.some((one) => isKind(one, 'Service'))) await refuseInvalidService(writing, all);
  if (!(await removeAll(writing, obstacles))) throw refusal;
  if (options.check) return predictFromSchema(member, desired, member.known?.live);
  return onceNoticed(writing, refusal).catch((error: unknown) => writePast(writing, error, [...removed, ...obstacles]));
}

/** A dry run does not look at which addresses are taken, where the real write would be refused. */
async function predictTakenAddress(writing: Writing, predicted: WireResult): Promise<WireResult> {
  const { member, desired, room } = writing;
  const service = { kind: member.resource.kind, live: desired };
  if (!predicted.changed || !isKind(service, 'Service') || !addressesOf(desired).length) return predicted;
  await removeAll(
    writing,
    (await room.list()).filter((other) => sharedAllocations(other, service).length),
  );
  return { ...predicted, warnings: [...new Set([...predicted.warnings, ...member.warnings])] };
}

/** Writes, and if a leftover is in the way, deletes that and writes again. */
export function writeMakingRoom(writing: Writing): Promise<WireResult> {
  return writing.write().then(
    (result) => (writing.options.check ? predictTakenAddress(writing, result) : result),
    (refusal: unknown) => writePast(writing, refusal, []),
  );
}
