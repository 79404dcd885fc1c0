import { NotFoundError, type Ref } from '../../../index.ts';
import { asList, dig, isObject, sameJson, type JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import type { ShownResult } from '../children/children.ts';
import type { KindClient } from '../cache/kind-client.ts';
import {
  appliedConditions,
  conditionsOf,
  failureManager,
  hasKeyedConditions,
  isReady,
  keepingReady,
  showsFailureOf,
  withoutCopiedReady,
  withReady,
} from './ready-condition.ts';
import type { Parts } from '../reconcile/parts.ts';
import { isOutOfReach } from '../rivals.ts';
import type { SecretMask } from '../failures/secret-mask.ts';
import { completeStatus, failedCondition, statusNodes, withMessages } from './status.ts';
import { toKey } from '../cache/store.ts';

/** Why a reconcile has failed, in words that anybody who can read the object may see. */
export interface Failure {
  reason: string;
  message: string;
}

/** Writes the status of one object, for one reconcile: what that sets, and whether it has failed. */
export class StatusWriter {
  readonly #parts: Parts;
  readonly #client: KindClient;
  readonly #object: WireObject;
  readonly #mask: SecretMask;
  /** The field managers of the controllers whose failures the Ready condition shows. */
  readonly #showing: readonly string[];
  /** Those whose failures are ours to end: this one, and any that the object has left, as it would never end its own. */
  readonly #ours: readonly string[];
  /** The last status that was set while a failure stood, whose Ready condition waits for the reconcile to succeed. */
  #held: unknown;
  /** That of the object as the user's function is given it. */
  generation: number | undefined;

  constructor(parts: Parts, object: WireObject, mask: SecretMask) {
    this.#parts = parts;
    this.#client = parts.caches.primary.client;
    this.#object = object;
    this.#mask = mask;
    this.#showing = parts.reporting?.inConditionOf ?? [];
    this.#ours = this.#showing.filter(
      (one) => one === this.#fieldManager || isOutOfReach(parts.cluster, this.#client.kind, one, object),
    );
    this.generation = object.metadata.generation;
  }

  /** The object as it is now, unless it is gone. */
  async live(signal: AbortSignal): Promise<WireObject | undefined> {
    const cached = await this.#parts.caches.readPrimary(toKey(this.#object.metadata), signal);
    return cached?.metadata.uid === this.#object.metadata.uid ? cached : undefined;
  }

  /** Leaves a failure's condition standing, or a reconcile that sets Ready and then throws would flap at each retry. */
  async set(given: unknown, signal: AbortSignal): Promise<{ result: ShownResult; known: WireObject }> {
    const known = (await this.live(signal)) ?? this.#object;
    const own = this.#failing(this.#object) === undefined ? given : withoutCopiedReady(given, this.#object);
    const masked = this.#parts.reporting ? withMessages(own, (message) => this.#mask.text(message)) : own;
    const status = completeStatus(this.#client.kind, masked, known, this.generation);
    const isHeld = isObject(status) && (this.#failing(known) !== undefined || this.#isStillHeld(known));
    const applied = isHeld ? keepingReady(this.#client.kind, status, known) : status;
    const result = await this.#apply(applied, known, this.#fieldManager, signal);
    this.#held = isHeld ? structuredClone(masked) : undefined;
    // Whose fields it takes from is no news where that is a failure.
    const isNews = (warning: string) => !this.#showing.some((one) => warning.includes(failureManager(one)));
    return { result: { ...result, warnings: result.warnings.filter(isNews) }, known };
  }

  async showFailure(failure: Failure, signal: AbortSignal): Promise<void> {
    const live = this.#showing.length ? await this.live(signal) : undefined;
    if (!live) return;
    const failing = this.#failing(live);
    // Two controllers that both fail would replace each other's condition without end.
    if (failing !== undefined && failing !== this.#fieldManager) return;
    const { kind } = this.#client;
    const ready = failedCondition(kind, failure, live, this.generation);
    if (failing !== undefined && sameJson(conditionsOf(live).find(isReady), ready)) return;
    const conditions = withReady(hasKeyedConditions(kind) ? [] : conditionsOf(live), ready);
    await this.#apply({ conditions }, live, failureManager(this.#fieldManager), signal);
  }

  /** After a success, Ready is what the reconcile has set. If it has set none, there is none. */
  async clearFailure(signal: AbortSignal): Promise<void> {
    const managers = this.#ours.map(failureManager);
    if (this.#held === undefined && !managers.some((manager) => appliedConditions(this.#object, manager))) return;
    try {
      await this.#replaceFailure(signal);
      for (const manager of managers) {
        const live = await this.live(signal);
        if (live && appliedConditions(live, manager)) await this.#apply({}, live, manager, signal);
      }
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
    }
  }

  async #replaceFailure(signal: AbortSignal): Promise<void> {
    const live = await this.live(signal);
    if (!live || (this.#failing(live) ?? this.#fieldManager) !== this.#fieldManager) return;
    if (dig(this.#held, 'conditions') !== undefined) {
      const status = completeStatus(this.#client.kind, this.#held, live, this.generation);
      await this.#apply(status, live, this.#fieldManager, signal);
    }
    if (asList(dig(this.#held, 'conditions')).some(isReady)) return;
    const current = await this.live(signal);
    if (current && this.#failing(current) === this.#fieldManager) await this.#removeReady(current, signal);
  }

  /** An apply would leave those fields of the condition that another manager has too, and so an invalid one. */
  async #removeReady(live: WireObject, signal: AbortSignal): Promise<void> {
    const others = conditionsOf(live).filter((condition) => !isReady(condition));
    const metadata = { resourceVersion: live.metadata.resourceVersion };
    const isRequired = statusNodes(this.#client.kind).status.required?.includes('conditions');
    const patch = { metadata, status: { conditions: others.length || isRequired ? others : null } };
    const options = { fieldManager: failureManager(this.#fieldManager), signal };
    const written = await this.#client.wireApi.status.patch(this.#ref, patch, options);
    this.#parts.triggers.ignoreOwnWrite(toKey(live.metadata), written as WireObject);
  }

  async #apply(status: unknown, live: WireObject, fieldManager: string, signal: AbortSignal): Promise<ShownResult> {
    const result = await this.#client.api.status.ensure(this.#ref, status as JsonObject, {
      live,
      fieldManager,
      signal,
    });
    // A write that changes only who owns a field has an event too.
    const [before, after] = [result.previous, result.object].map(
      (state) => state && this.#client.fromAnswer({ metadata: state.metadata }),
    );
    const isKnown = (state: WireObject | undefined) =>
      state?.metadata.resourceVersion === live.metadata.resourceVersion;
    if (after && isKnown(before) && !isKnown(after)) this.#parts.triggers.ignoreOwnWrite(toKey(live.metadata), after);
    return result;
  }

  /** Where the conditions are one value, our own apply has taken them from the failure's field manager. */
  #isStillHeld(live: WireObject): boolean {
    return this.#held !== undefined && dig(conditionsOf(live).find(isReady), 'status') === 'False';
  }

  /** The field manager of the controller whose failure the object shows. */
  #failing(live: WireObject): string | undefined {
    const failing = this.#showing.find((fieldManager) => showsFailureOf(live, fieldManager));
    return failing !== undefined && this.#ours.includes(failing) ? this.#fieldManager : failing;
  }

  get #fieldManager(): string {
    return this.#parts.settings.fieldManager;
  }

  get #ref(): Ref {
    const { name = '', namespace } = this.#object.metadata;
    return { name, namespace };
  }
}
