import { abortable } from '../util/time.ts';

/** Lets a number of requests run at once, and the others in their order. An agent's own queue would count watches. */
export class RequestQueue {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(size: number) {
    this.#free = size;
  }

  get isFull(): boolean {
    return this.#free === 0;
  }

  /** Once this resolves, `leave` must be called. */
  async enter(signal: AbortSignal | undefined): Promise<void> {
    if (!this.isFull) return void this.#free--;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#waiting.add(resolve);
    try {
      await abortable(promise, signal);
    } catch (error) {
      // Its turn may have come in the same moment.
      if (!this.#waiting.delete(resolve)) this.leave();
      throw error;
    }
  }

  leave(): void {
    const [next] = this.#waiting;
    if (!next) return void this.#free++;
    this.#waiting.delete(next);
    next();
  }
}
