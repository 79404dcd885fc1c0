import { PerkindError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { describeTarget, messageOf, type Target } from '../wording.ts';

/** `recreate` deleted an object, and its replacement was not created. */
export class RecreateError extends PerkindError {
  override name = 'RecreateError';
  readonly target: Target;
  // Private, so that logging the error cannot print a Secret.
  readonly #previous: JsonObject;

  constructor(target: Target, previous: JsonObject, cause: unknown) {
    super(
      `${describeTarget(target)} was deleted, but not created again: ${messageOf(cause)}\nRun again, or restore the old object from this error's \`previous\`.`,
      { cause },
    );
    this.target = target;
    this.#previous = previous;
  }

  /** The deleted object. Passing it to `ensure` restores it. */
  get previous(): Record<string, unknown> {
    return this.#previous;
  }
}
