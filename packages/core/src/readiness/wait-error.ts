import { PerkindError } from '../util/errors.ts';
import type { Result } from '../api/types.ts';
import { describeTarget, type Target } from '../util/text.ts';

/** An object did not become what was waited for. */
export class WaitError extends PerkindError {
  protected static override readonly perkindName: string = 'WaitError';
  readonly target: Target;
  /** `failed` if it never will, as with a failed Job. */
  readonly reason: 'timeout' | 'failed';
  // Private, so that logging the error cannot print a Secret.
  readonly #details: { object?: unknown; result?: Result<unknown> };

  constructor(
    target: Target,
    reason: 'timeout' | 'failed',
    explanation: string,
    details: { object?: unknown; result?: Result<unknown> },
  ) {
    super(`${describeTarget(target)}: ${explanation}`);
    this.target = target;
    this.reason = reason;
    this.#details = details;
  }

  /** The object as it was last seen. */
  get object(): unknown {
    return this.#details.object;
  }

  /** What `ensure` or `remove` had done before it waited. */
  get result(): Result<unknown> | undefined {
    return this.#details.result;
  }
}
