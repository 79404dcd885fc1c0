import { NotFoundError, PerkindError, type Target } from '../../../index.ts';
import { dig } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { abortable } from '../../../util/time.ts';
import { FailureLog } from '../failures/failure-log.ts';
import { FailureReports } from '../failures/failure-reports.ts';
import type { ReconcileOutcome } from '../monitor/metrics.ts';
import type { WorkItem } from './queue.ts';
import type { Parts } from '../reconcile/parts.ts';
import { Reconciliation } from '../reconcile/reconciliation.ts';
import { fromKey } from '../cache/store.ts';
import { findTerminal } from '../failures/terminal-error.ts';

/** How the last reconcile of an object ended, if that calls for another. */
export interface Repeat {
  /** Milliseconds from its end to the next. */
  delay: number;
  /** How many in a row have failed. */
  failures: number;
  error?: unknown;
}

interface Ending {
  outcome: ReconcileOutcome;
  delay?: number | undefined;
  error?: unknown;
}

function readRequeueAfter(returned: unknown): number | undefined {
  const delay = dig(returned, 'requeueAfter');
  if (delay === undefined || (typeof delay === 'number' && delay >= 0)) return delay;
  throw new PerkindError('requeueAfter must be a number of milliseconds, 0 or more');
}

const isTimeout = ({ reason }: AbortSignal) => reason instanceof DeadlinePassed;

export class DeadlinePassed extends DOMException {
  constructor(timeout: number) {
    super(`the reconcile took longer than its timeout of ${timeout / 1000} s`, 'TimeoutError');
  }
}

/** Runs a reconcile, tells of its failure, and decides when the next is due. */
export class Attempts {
  readonly #parts: Parts;
  readonly #log: FailureLog;
  readonly #reports: FailureReports;
  readonly #stop = new AbortController();
  readonly repeats = new Map<string, Repeat>();
  /** What fails during a shutdown may fail because of it, and the next process will try again. */
  isDraining = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#log = new FailureLog(parts.settings.log, 'the reconcile');
    this.#reports = new FailureReports(parts);
  }

  /** Aborts the reports that are being written. */
  close(reason: unknown): void {
    this.#stop.abort(reason);
    this.#log.close();
  }

  target(key: string): Target {
    return { kind: this.#parts.caches.primary.client.kind.kind, ...fromKey(key) };
  }

  /** Resolves once the reconcile has ended. `onFailed` is called as soon as it has failed. */
  async run({ key, isBacklog }: WorkItem, signal: AbortSignal, onFailed: () => void): Promise<Ending> {
    let reconciliation: Reconciliation | undefined;
    let running: Promise<unknown> | undefined;
    try {
      const object = await this.#parts.caches.readPrimary(key, signal);
      reconciliation = object && new Reconciliation(this.#parts, object, isBacklog, signal);
      running = reconciliation?.run();
      // One that ignores its deadline may never end, and its failure is told all the same.
      const delay = readRequeueAfter(running && (await abortable(running, signal)));
      // Its work may have been cut short without its noticing.
      signal.throwIfAborted();
      await reconciliation?.status.clearFailure(signal);
      return this.#succeed(key, delay);
    } catch (error) {
      onFailed();
      const ending = await this.#fail(key, reconciliation, signal.aborted ? signal.reason : error, signal);
      await running?.catch(() => undefined);
      return { ...ending, error };
    }
  }

  #succeed(key: string, delay: number | undefined): Ending {
    this.#log.end(key);
    this.#reports.forget(key);
    if (delay === undefined) this.repeats.delete(key);
    else this.repeats.set(key, { delay, failures: 0 });
    return { outcome: delay === undefined ? 'success' : 'requeue_after', delay };
  }

  async #fail(key: string, reconciliation: Reconciliation | undefined, error: unknown, signal: AbortSignal) {
    const { initialBackoff, maxBackoff } = this.#parts.settings;
    const failures = this.repeats.get(key)?.failures ?? 0;
    const delay = Math.min(initialBackoff * 2 ** failures, maxBackoff);
    const masked = reconciliation && !signal.aborted ? reconciliation.mask.error(error) : error;
    const retry: Ending = { outcome: 'error', delay };
    this.repeats.set(key, { delay, failures: failures + 1, error: masked });

    const object = this.target(key);
    if (signal.aborted && !isTimeout(signal)) return retry;
    if (reconciliation && (await this.#isGone(reconciliation.object, error))) return retry;
    const isTerminal = findTerminal(error) !== undefined;
    if (isTimeout(signal)) {
      const message = `${(error as Error).message}, and is tried again once it has ended`;
      this.#log.failed(key, object, message, undefined);
    } else {
      const next = isTerminal ? 'is not tried again until something changes' : `is tried again in ${delay / 1000} s`;
      this.#log.failed(key, object, `the reconcile failed, and ${next}`, masked);
    }

    if (!reconciliation || this.isDraining) return retry;
    const isShown = await this.#reports.show(key, reconciliation, error, this.#stop.signal);
    // Else the object would go on looking healthy until its next change.
    if (!isTerminal || !isShown) return retry;
    this.repeats.delete(key);
    return { outcome: 'terminal' } satisfies Ending;
  }

  /** The error alone does not tell: it may be of a namesake in another namespace, group or cluster. */
  async #isGone(object: WireObject, error: unknown): Promise<boolean> {
    if (!(error instanceof NotFoundError)) return false;
    if (error.target.kind !== object.kind || error.target.name !== object.metadata.name) return false;
    const { signal } = this.#stop;
    return this.#parts.caches.primary.client.readAgain(object, signal).then(
      (live) => !live,
      () => signal.aborted,
    );
  }
}
