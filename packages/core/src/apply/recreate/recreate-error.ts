import { PerkindError } from '../../util/errors.ts';
import { describeTarget, errorMessage, type Target } from '../../util/text.ts';

/** `recreate` deleted an object, and its replacement was not created. */
export class RecreateError extends PerkindError {
  protected static override readonly perkindName: string = 'RecreateError';
  readonly target: Target;
  /** Whether the old content was put back, as a new object with a new uid. */
  readonly restored: boolean;
  // Private, so that logging the error cannot print a Secret.
  readonly #previous: Record<string, unknown>;

  constructor(target: Target, previous: Record<string, unknown>, cause: unknown, restored = false) {
    const remedy = restored
      ? 'Its old content has been put back, under a new uid.'
      : "Run again, or restore the old object from this error's `previous`.";
    super(`${describeTarget(target)} was deleted, but not created again: ${errorMessage(cause)}\n${remedy}`, {
      id: 'recreate-failed',
      cause,
    });
    this.target = target;
    this.restored = restored;
    this.#previous = previous;
  }

  /** The deleted object. Passing it to `ensure` restores it. */
  get previous(): Record<string, unknown> {
    return this.#previous;
  }
}
