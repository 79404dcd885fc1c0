import { NotFoundError, PerkindError } from '../../index.ts';
import { dig } from '../../util/json.ts';
import type { ControllerMetrics } from './metrics.ts';
import { Reconciliation, type Parts } from './reconciliation.ts';
import { WorkQueue, type WorkItem } from './queue.ts';
import { fromKey } from './store.ts';

/** How the last reconcile of an object ended, if that calls for another. */
export interface Repeat {
  /** Milliseconds from its end to the next. */
  delay: number;
  /** How many in a row have failed. */
  failures: number;
  error?: unknown;
}

/** Runs the reconciles: so many at once, each within its deadline, and again later if it fails or asks for that. */
export class Workers {
  readonly #parts: Parts;
  readonly #metrics: ControllerMetrics | undefined;
  readonly #repeats = new Map<string, Repeat>();
  /** The reconciles that count against the concurrency. */
  readonly #active = new Map<AbortController, Promise<void>>();
  /** Those that have run past their deadline, and since when. Each holds up only its own key. */
  readonly #overdue = new Map<AbortController, number>();
  #isStopped = false;
  #isWaking = false;
  readonly queue: WorkQueue;
  /** How many reconciles have begun, and the key and time of the last. */
  begun = { count: 0, key: '', at: -Infinity };

  constructor(parts: Parts, metrics: ControllerMetrics | undefined) {
    this.#parts = parts;
    this.#metrics = metrics;
    this.queue = new WorkQueue(() => {
      metrics?.added();
      this.#wake();
    });
  }

  get isStuck(): boolean {
    return [...this.#overdue.values()].some((since) => performance.now() - since > this.#parts.settings.timeout);
  }

  get repeats(): ReadonlyMap<string, Repeat> {
    return this.#repeats;
  }

  /** Starts no more reconciles, and resolves when those under way have ended. */
  async drain(): Promise<void> {
    this.#isStopped = true;
    this.queue.close();
    await Promise.all(this.#active.values());
  }

  abort(reason: unknown): void {
    for (const aborter of this.#active.keys()) aborter.abort(reason);
  }

  /** Reconciles that need no request never yield, so each round waits for the events and timers that are due. */
  #wake(): void {
    if (this.#isWaking) return;
    this.#isWaking = true;
    setImmediate(() => {
      this.#isWaking = false;
      while (!this.#isStopped && this.#active.size < this.#parts.settings.concurrency) {
        const item = this.queue.take();
        if (!item) break;
        const aborter = new AbortController();
        this.#active.set(aborter, this.#work(item, aborter));
      }
      this.#metrics?.load(this.queue.depth, this.#active.size);
    });
  }

  async #work(item: WorkItem, aborter: AbortController): Promise<void> {
    const { settings, triggers } = this.#parts;
    const { key } = item;
    const started = performance.now();
    const deadline = setTimeout(() => this.#giveUp(key, aborter), settings.timeout);
    this.begun = { count: this.begun.count + 1, key, at: started };
    triggers.beginReconcile(key);
    const { result, delay } = await this.#attempt(item, aborter);
    clearTimeout(deadline);
    this.#metrics?.reconciled(result, item.waited / 1000, (performance.now() - started) / 1000);
    this.#active.delete(aborter);
    this.#overdue.delete(aborter);
    if (this.#isStopped) return;
    this.queue.done(key);
    triggers.endReconcile(key);
    if (delay !== undefined) this.queue.addAfter(key, delay);
    this.#wake();
  }

  async #attempt({ key, isBacklog }: WorkItem, aborter: AbortController) {
    const { settings, caches } = this.#parts;
    try {
      const object = await caches.readPrimary(key, aborter.signal);
      const returned: unknown =
        object && (await new Reconciliation(this.#parts, object, isBacklog, aborter.signal).run());
      // Its work may have been cut short without its noticing.
      aborter.signal.throwIfAborted();
      const delay = dig(returned, 'requeueAfter');
      if (delay !== undefined && !(typeof delay === 'number' && delay >= 0))
        throw new PerkindError('requeueAfter must be a number of milliseconds, 0 or more');
      if (delay === undefined) this.#repeats.delete(key);
      else this.#repeats.set(key, { delay, failures: 0 });
      return { result: delay === undefined ? 'success' : 'requeue_after', delay } as const;
    } catch (error) {
      const failures = this.#repeats.get(key)?.failures ?? 0;
      const delay = Math.min(settings.initialBackoff * 2 ** failures, settings.maxBackoff);
      this.#repeats.set(key, { delay, failures: failures + 1, error });
      const object = this.target(key);
      const isGone =
        error instanceof NotFoundError && error.target.kind === object.kind && error.target.name === object.name;
      if (!isGone && !aborter.signal.aborted)
        settings.log({
          level: 'error',
          message: `the reconcile failed, and is tried again in ${delay / 1000} s`,
          object,
          error,
        });
      return { result: 'error', delay } as const;
    }
  }

  #giveUp(key: string, aborter: AbortController): void {
    const { log, timeout } = this.#parts.settings;
    const message = `the reconcile took longer than its timeout of ${timeout / 1000} s`;
    log({ level: 'error', message: `${message}, and is tried again once it has ended`, object: this.target(key) });
    this.#metrics?.timedOut();
    this.#active.delete(aborter);
    this.#overdue.set(aborter, performance.now());
    aborter.abort(new DOMException(message, 'TimeoutError'));
    this.#wake();
  }

  target(key: string) {
    return { kind: this.#parts.caches.primary.client.kind.kind, ...fromKey(key) };
  }
}
