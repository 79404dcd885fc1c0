import { ApiError, ConflictError, NotFoundError, PerkindError, type Kind } from '../../../index.ts';
import { formatGroupKind } from '../../../spec.ts';
import type { WireObject } from '../../../util/object.ts';
import { isTransient } from '../../../util/retry.ts';
import { anySignal } from '../../../util/time.ts';
import type { ControllerRunOptions } from '../controller-types.ts';
import { errorText } from '../../shared/error-text.ts';
import { LONGEST_MESSAGE } from '../status/events.ts';
import { REMINDER_INTERVAL } from './failure-log.ts';
import { toTarget } from '../children/owners.ts';
import { hasConditions } from '../status/ready-condition.ts';
import type { Parts } from '../reconcile/parts.ts';
import type { Reconciliation } from '../reconcile/reconciliation.ts';
import type { Failure } from '../status/status-writer.ts';
import { findTerminal } from './terminal-error.ts';
import { warnOnce } from '../warnings.ts';

/** A retry gets over a lost race. So many conflicts in a row are something else, such as a child of another owner. */
const LASTING_CONFLICTS = 5;
/** Milliseconds for the write of the condition, which holds up a worker. */
const WRITE_TIMEOUT = 10_000;

/** How a `controller` tells the users of an object that its reconcile fails. `control` does not. */
export interface Reporting {
  /** The field managers of the controllers that share the Ready condition. None if it is not ours to write. */
  inConditionOf: readonly string[];
}

export function reportingFor(kind: Kind, fieldManager: string, operator: ControllerRunOptions['operator']): Reporting {
  const isSameKind = (other: Kind) => formatGroupKind(other) === formatGroupKind(kind);
  if (!operator?.kinds.some(isSameKind) || !hasConditions(kind)) return { inConditionOf: [] };
  const peers = operator.controllers.filter((one) => isSameKind(one.kind));
  return { inConditionOf: [...new Set([fieldManager, ...peers.map((one) => one.fieldManager)])] };
}

function shorten(text: string): string {
  const line = text.replaceAll(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ').trim();
  return (line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE - 1)}…` : line).toWellFormed();
}

/** Whether the object is about to be deleted. A `cleanUp` that fails so holds up the namespace, and has to say it. */
function goesWithNamespace({ metadata }: WireObject, error: unknown): boolean {
  const isTerminating = error instanceof ApiError && error.id === 'namespace-terminating';
  return isTerminating && error.target.namespace === metadata.namespace && !metadata.deletionTimestamp;
}

/** Shows failures on their objects, as a Warning Event and as Ready=False. */
export class FailureReports {
  readonly #parts: Parts;
  readonly #conflicts = new Map<string, number>();
  /** The last Event of each key. One for each retry would use up the object's allowance, and hide the next failure. */
  readonly #recorded = new Map<string, { id: string; at: number }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  forget(key: string): void {
    this.#conflicts.delete(key);
    this.#recorded.delete(key);
  }

  /** Never rejects. False if the failure is not shown yet, and another try may show it. */
  async show(key: string, reconciliation: Reconciliation, error: unknown, stop: AbortSignal): Promise<boolean> {
    if (!this.#parts.reporting || this.#isRoutine(key, reconciliation.object, error)) return true;
    const { object, status } = reconciliation;
    const signal = anySignal(stop, AbortSignal.timeout(WRITE_TIMEOUT));
    try {
      const live = await status.live(signal);
      if (!live || live.metadata.deletionTimestamp !== object.metadata.deletionTimestamp) return true;
      const failure = this.#describe(reconciliation, error);
      this.#record(key, reconciliation, failure);
      await status.showFailure(failure, signal);
      return true;
    } catch (cause) {
      if (stop.aborted || cause instanceof NotFoundError) return true;
      const message = `the failure is not shown in its status: ${shorten(errorText(cause))}`;
      warnOnce(this.#parts.settings.log, message, toTarget(object));
      return !signal.aborted && !isTransient(cause) && !(cause instanceof ConflictError);
    }
  }

  #isRoutine(key: string, object: WireObject, error: unknown): boolean {
    if (!(error instanceof ConflictError)) {
      this.#conflicts.delete(key);
      return goesWithNamespace(object, error);
    }
    const conflicts = (this.#conflicts.get(key) ?? 0) + 1;
    this.#conflicts.set(key, conflicts);
    return conflicts < LASTING_CONFLICTS;
  }

  #describe({ object, mask, signal }: Reconciliation, error: unknown): Failure {
    const { name, finalizer } = this.#parts.settings;
    const isDeleting = object.metadata.deletionTimestamp !== undefined;
    const isTimeout = signal.aborted && error === signal.reason;
    const terminal = findTerminal(error);
    const shown = terminal ?? error;
    // Others' errors may quote a value in part, or in another form.
    const isSafe = !mask.hasSecrets || isTimeout || shown instanceof PerkindError;
    const text = isSafe
      ? mask.message(shown)
      : `The error may quote a Secret, so it is only in the log of the controller ${name}`;
    const message = shorten(isDeleting ? `The deletion waits for ${finalizer?.name}: ${text}` : text);
    if (terminal && mask.text(terminal.reason) === terminal.reason) return { reason: terminal.reason, message };
    if (isDeleting) return { reason: 'CleanUpFailed', message };
    return { reason: isTimeout ? 'ReconcileTimedOut' : 'ReconcileFailed', message };
  }

  #record(key: string, { object, status }: Reconciliation, failure: Failure): void {
    const id = JSON.stringify([object.metadata.uid, status.generation, failure]);
    const last = this.#recorded.get(key);
    if (last?.id === id && performance.now() - last.at < REMINDER_INTERVAL) return;
    this.#recorded.set(key, { id, at: performance.now() });
    this.#parts.events.record(object, { type: 'Warning', ...failure });
  }
}
