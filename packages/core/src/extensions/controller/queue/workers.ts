import { Attempts, DeadlinePassed, type Repeat } from './attempts.ts';
import type { ControllerMetrics } from '../monitor/metrics.ts';
import { WorkQueue, type WorkItem } from './queue.ts';
import type { Parts } from '../reconcile/parts.ts';

/** Runs the reconciles: so many at once, each within its deadline, and again later if it fails or asks for that. */
export class Workers {
  readonly #parts: Parts;
  readonly #metrics: ControllerMetrics | undefined;
  readonly #attempts: Attempts;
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
    this.#attempts = new Attempts(parts);
    this.queue = new WorkQueue(() => {
      metrics?.added();
      this.#wake();
    });
  }

  get isStuck(): boolean {
    return [...this.#overdue.values()].some((since) => performance.now() - since > this.#parts.settings.timeout);
  }

  get repeats(): ReadonlyMap<string, Repeat> {
    return this.#attempts.repeats;
  }

  /** Starts no more reconciles, and resolves when those under way have ended. */
  async drain(): Promise<void> {
    this.#isStopped = true;
    this.#attempts.isDraining = true;
    this.queue.close();
    await Promise.all(this.#active.values());
  }

  abort(reason: unknown): void {
    for (const aborter of this.#active.keys()) aborter.abort(reason);
    this.#attempts.close(reason);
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
    const deadline = setTimeout(() => this.#giveUp(aborter), settings.timeout);
    this.begun = { count: this.begun.count + 1, key, at: started };
    triggers.beginReconcile(key);
    const measured = this.#metrics?.begin(item.waited / 1000);
    const { outcome, delay } = await this.#attempts.run(item, aborter.signal, () => clearTimeout(deadline));
    clearTimeout(deadline);
    measured?.(outcome);
    this.#active.delete(aborter);
    this.#overdue.delete(aborter);
    if (this.#isStopped) return;
    this.queue.done(key);
    triggers.endReconcile(key);
    if (delay !== undefined) this.queue.addAfter(key, delay);
    this.#wake();
  }

  #giveUp(aborter: AbortController): void {
    this.#metrics?.timedOut();
    this.#active.delete(aborter);
    this.#overdue.set(aborter, performance.now());
    aborter.abort(new DeadlinePassed(this.#parts.settings.timeout));
    this.#wake();
  }

  target(key: string) {
    return this.#attempts.target(key);
  }
}
