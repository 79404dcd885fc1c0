import { steadyNow } from '../../../util/builtins.ts';
import { HandlerError } from './failure.ts';

/** The time that a handler has. Most handlers are synchronous, so the timer is made only when needed. */
export class Deadline {
  readonly #timeout: number;
  readonly #start = steadyNow();
  readonly #controller = new AbortController();

  constructor(timeout: number) {
    this.#timeout = timeout;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** What a handler's result resolves to, if it does so in time. A later rejection is ignored. */
  wait(result: unknown): unknown {
    if (result === undefined) return undefined;
    const { promise, resolve, reject } = Promise.withResolvers();
    const timer = setTimeout(
      () => {
        const error = new HandlerError(`did not finish within ${this.#timeout} ms`);
        reject(error);
        this.#controller.abort(error);
      },
      Math.max(0, this.#start + this.#timeout - steadyNow()),
    );
    Promise.resolve(result).then(resolve, reject);
    return promise.finally(() => clearTimeout(timer));
  }
}
