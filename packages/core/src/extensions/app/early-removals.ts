// Leftovers that go before the declared objects are written, and their way back if the deploy then fails.
import { judgePrune, pruneStored, putBack, type Leftovers, type StoredObject } from '../../client/stored-objects.ts';
import type { SurveyedObject } from '../../client/surveyed-set.ts';
import type { Kind, KubernetesObject, SetEntry, Target } from '../../index.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { describeTarget, errorMessage } from '../../util/text.ts';
import { objectKey } from './inventory.ts';
import { isFromFailure, planLeftovers } from './leftovers.ts';
import type { PrunePlan } from './prune-plan.ts';
import { prune, untouched } from './prune.ts';
import type { InventoryEntry } from './record.ts';
import type { Recording } from './recording.ts';
import type { Survey } from './survey.ts';
import type { RollOutOptions } from './roll-out-options.ts';

interface Removal {
  /** The declared objects in whose way it was. */
  forObjects: Target[];
  hasGone: Promise<boolean>;
}

interface Removed {
  entry: InventoryEntry;
  stored: StoredObject;
  result: SetEntry;
}

/** It decides what may be written, or which pods may start. */
export const isAdmissionRule = ({ apiVersion = '', kind }: Target): boolean =>
  apiVersion.startsWith('admissionregistration.k8s.io/') ||
  (apiVersion === 'v1' && ['ResourceQuota', 'LimitRange'].includes(kind));

export class EarlyRemovals implements Leftovers {
  readonly #found: Survey;
  readonly #options: RollOutOptions;
  readonly #removals = new Map<StoredObject, Removal>();
  readonly #removed: Removed[] = [];
  /** What putting them back has done. */
  readonly #undoing: SetEntry[] = [];
  readonly #restored: InventoryEntry[] = [];
  #plan: Promise<PrunePlan> | undefined;

  constructor(found: Survey, options: RollOutOptions) {
    this.#found = found;
    this.#options = options;
  }

  get results(): SetEntry[] {
    return [...this.#removed.map(({ result }) => result), ...this.#undoing];
  }

  /** The leftovers that have not gone early. */
  get remaining(): InventoryEntry[] {
    const gone = new Set(this.#removed.map(({ entry }) => entry));
    return this.#found.leftovers.filter((entry) => !gone.has(entry));
  }

  /** The leftovers that were put back, under new uids. */
  get restored(): InventoryEntry[] {
    return this.#restored;
  }

  async list(): Promise<StoredObject[]> {
    const { leftovers } = await this.#planned();
    const later = new Set(leftovers.flatMap(({ permit }) => permit?.goesBefore ?? []));
    return leftovers.flatMap(({ permit, stored }) => (permit && stored && !later.has(stored) ? stored : []));
  }

  isTaken(leftover: StoredObject): boolean {
    return this.#removals.has(leftover);
  }

  remove(leftover: StoredObject, forObject?: Target): Promise<boolean> {
    const removal = this.#removals.get(leftover) ?? { forObjects: [], hasGone: this.#delete(leftover) };
    this.#removals.set(leftover, removal);
    if (forObject) removal.forObjects.push(forObject);
    return removal.hasGone;
  }

  /** A rule that a failed revision added can refuse the records, and the pods of what is restored, so it goes first. */
  async removeFailedRules(): Promise<void> {
    const isFailedRule = (entry: InventoryEntry) =>
      isAdmissionRule(entry) && isFromFailure(this.#found, entry, this.#options);
    if (!this.#found.leftovers.some(isFailedRule)) return;
    const free = new Set<StoredObject | undefined>(await this.list());
    for (const { entry, stored } of (await this.#planned()).leftovers)
      if (isFailedRule(entry) && free.has(stored)) await this.remove(stored as StoredObject);
  }

  /** After a failure, puts back what the last good revision needs. Throws if something stays deleted. */
  async undo(recording: Recording, lost: AbortSignal): Promise<void> {
    const wanted = this.#removed.filter(({ entry }) => !isFromFailure(this.#found, entry, this.#options));
    if (!wanted.length) return;
    // If this run is killed, the next knows them by who wrote their label.
    const writer = this.#found.declared[0]?.object.fieldManager;
    this.#restored.push(...wanted.map(({ entry }) => ({ ...entry, fingerprint: undefined, writer })));
    await recording.amend([...this.remaining, ...this.#restored]).catch(() => lost.throwIfAborted());
    for (const [index, { entry, stored }] of wanted.entries()) {
      const result = untouched({ entry });
      this.#undoing.push(result);
      try {
        const object = await this.#putBack(stored, writer, lost);
        this.#restored[index] = { ...entry, uid: object.metadata.uid, fingerprint: undefined };
        const warning = `${describeTarget(entry)} is put back, as the deploy that deleted it has failed`;
        Object.assign(result, { changed: true, action: 'created', warnings: [warning] });
      } catch (cause) {
        const why = `it was deleted to make room, and cannot be put back: ${errorMessage(cause)}. A rollback restores it`;
        Object.assign(result, { action: 'failed', error: new Error(`${describeTarget(entry)}: ${why}`, { cause }) });
      }
    }
  }

  #planned(): Promise<PrunePlan> {
    const options = { ...this.#options, allowDataLoss: false };
    return (this.#plan ??= planLeftovers(this.#found, this.#found.leftovers, options));
  }

  async #delete(stored: StoredObject): Promise<boolean> {
    const { leftovers, rules } = await this.#planned();
    const own = leftovers.filter((leftover) => leftover.stored === stored);
    const { results, retained } = await prune(this.#found.app, { leftovers: own, rules }, this.#options);
    const [[{ entry } = {}], [result]] = [own, results];
    if (!entry || !result || retained.length) return false;
    if (result.changed) this.#removed.push({ entry, stored, result });
    return true;
  }

  async #putBack(stored: StoredObject, fieldManager: string | undefined, signal: AbortSignal): Promise<WireObject> {
    const { cluster } = this.#found.app;
    try {
      return await putBack(cluster, stored, { fieldManager, signal, waits: false });
    } catch {
      const keys = new Set(this.#removals.get(stored)?.forObjects.map(objectKey));
      for (const object of this.#found.set.objects)
        if (keys.has(objectKey(object.target))) await this.#takeBack(object, signal);
      return putBack(cluster, stored, { fieldManager, signal, waits: true });
    }
  }

  /** Undoes this deploy's write of an object that has taken a leftover's place. */
  async #takeBack({ kind, target, previous, latest, written }: SurveyedObject, signal: AbortSignal): Promise<void> {
    const { app, protection } = this.#found;
    if (!written || !latest) return;
    if (previous?.metadata.uid === written.metadata.uid) {
      const { name = '', namespace } = target;
      const revert = ({ metadata }: KubernetesObject) =>
        withMetadata(previous as WireObject, { resourceVersion: metadata?.resourceVersion as string });
      const api = app.cluster.api(kind as Kind<KubernetesObject>);
      const result = await api.update({ name, namespace }, revert, { signal });
      this.#undoing.push({ apiVersion: target.apiVersion, kind: target.kind, namespace, name, ...result });
    } else if (!previous) {
      const [stored, rules] = [
        { kind, live: latest },
        { protection, signal },
      ];
      const [permit] = await judgePrune(app.cluster, [stored], rules);
      const pruned = permit?.allowed ? await pruneStored(app.cluster, [{ stored, permit }], rules, { signal }) : [];
      this.#undoing.push(...pruned.map(({ result }) => result));
    }
  }
}
