// Leftovers that go before the declared objects are written, and their way back if the deploy then fails.
import type { Deletion, Kind, PlannedObject, PrunePlan, SetEntry, Target } from '../../entry/client.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { describeTarget, errorMessage } from '../../util/text.ts';
import { PerkindError } from '../../util/errors.ts';
import { objectKey } from './inventory.ts';
import { isFromFailure, planLeftovers } from './leftovers.ts';
import type { Leftover, LeftoverPlan } from './prune-plan.ts';
import { untouched } from './prune.ts';
import type { InventoryEntry } from './record.ts';
import type { Recording } from './recording.ts';
import type { RollOutOptions } from './roll-out-options.ts';
import type { DeployPlan } from './deploy-plan.ts';

type Removed = Leftover & { deletion: Deletion };

/** It decides what may be written, or which pods may start. */
export const isAdmissionRule = ({ apiVersion = '', kind }: Target): boolean =>
  apiVersion.startsWith('admissionregistration.k8s.io/') ||
  (apiVersion === 'v1' && ['ResourceQuota', 'LimitRange'].includes(kind));

export class EarlyRemovals {
  readonly #planned: DeployPlan;
  readonly #options: RollOutOptions;
  /** What putting them back has done. */
  readonly #undoing: SetEntry[] = [];
  #planning: Promise<LeftoverPlan> | undefined;
  #leftovers: Leftover[] = [];
  /** The leftovers that were put back, under new uids. */
  readonly restored: InventoryEntry[] = [];

  constructor(planned: DeployPlan, options: RollOutOptions) {
    this.#planned = planned;
    this.#options = options;
  }

  get results(): SetEntry[] {
    return [...this.#removed.flatMap(({ deletion }) => deletion.result ?? []), ...this.#undoing];
  }

  /** The leftovers that have not gone early. */
  get remaining(): InventoryEntry[] {
    const gone = new Set(this.#removed.map(({ entry }) => entry));
    return this.#planned.leftovers.filter((entry) => !gone.has(entry));
  }

  /** What the deploy would prune with no loss of data. */
  async plan(): Promise<PrunePlan> {
    this.#planning ??= planLeftovers(this.#planned, this.#planned.leftovers, {
      ...this.#options,
      allowDataLoss: false,
    });
    const { leftovers, pruning } = await this.#planning;
    this.#leftovers = leftovers;
    return pruning;
  }

  /** A rule that a failed revision added can refuse the records, and the pods of what is restored, so it goes first. */
  async removeFailedRules(): Promise<void> {
    const isFailedRule = (entry: InventoryEntry) =>
      isAdmissionRule(entry) && isFromFailure(this.#planned, entry, this.#options);
    if (!this.#planned.leftovers.some(isFailedRule)) return;
    const pruning = await this.plan();
    const rules = this.#leftovers.flatMap(({ entry, deletion }) => (isFailedRule(entry) && deletion) || []);
    await pruning.apply({ only: rules.filter(({ refusal, waitsFor }) => !refusal && !waitsFor.length) });
  }

  /** After a failure, puts back what the last good revision needs. What stays deleted has a failed result. */
  async undo(recording: Recording, lost: AbortSignal): Promise<void> {
    const wanted = this.#removed.filter(({ entry }) => !isFromFailure(this.#planned, entry, this.#options));
    if (!wanted.length) return;
    // If this run is killed, the next knows them by who wrote their label.
    const writer = this.#planned.declared[0]?.object.fieldManager;
    this.restored.push(...wanted.map(({ entry }) => ({ ...entry, fingerprint: undefined, writer })));
    await recording.amend([...this.remaining, ...this.restored]).catch(() => lost.throwIfAborted());
    for (const [index, { entry, deletion }] of wanted.entries()) {
      try {
        const object = await this.#putBack(deletion, writer, lost);
        this.restored[index] = { ...entry, uid: object.metadata.uid, fingerprint: undefined };
        const warnings = [`${describeTarget(entry)} is put back, as the deploy that deleted it has failed`];
        this.#undoing.push({ ...untouched({ entry }), changed: true, action: 'created', warnings });
      } catch (cause) {
        const why = `it was deleted to make room, and cannot be put back: ${errorMessage(cause)}. A rollback restores it`;
        this.#undoing.push(
          untouched({
            entry,
            error: new PerkindError(`${describeTarget(entry)}: ${why}`, { id: 'put-back-failed', cause }),
          }),
        );
      }
    }
  }

  get #removed(): Removed[] {
    return this.#leftovers.filter((leftover): leftover is Removed => leftover.deletion?.result?.action === 'deleted');
  }

  async #putBack(deletion: Deletion, fieldManager: string | undefined, signal: AbortSignal): Promise<WireObject> {
    try {
      return await deletion.putBack({ fieldManager, signal });
    } catch {
      const keys = new Set(deletion.madeRoomFor.map(objectKey));
      for (const object of this.#planned.plan.objects)
        if (keys.has(objectKey(object.target))) await this.#takeBack(object, signal);
      return deletion.putBack({ fieldManager, signal, wait: true });
    }
  }

  /** Undoes this deploy's write of an object that has taken a leftover's place. */
  async #takeBack({ kind, target, live, written }: PlannedObject, signal: AbortSignal): Promise<void> {
    const { app, protection } = this.#planned;
    if (!written) return;
    if (!live) {
      const pruning = await app.cluster.planPrune([{ kind, live: written }], { protect: protection, signal });
      this.#undoing.push(...(await pruning.apply()).results);
    } else if (live.metadata.uid === written.metadata.uid) {
      const { name = '', namespace } = target;
      const revert = ({ metadata: { resourceVersion } }: WireObject) => withMetadata(live, { resourceVersion });
      const result = await app.cluster.api(kind as Kind<WireObject>).update({ name, namespace }, revert, { signal });
      this.#undoing.push({ apiVersion: target.apiVersion, kind: target.kind, namespace, name, ...result });
    }
  }
}
