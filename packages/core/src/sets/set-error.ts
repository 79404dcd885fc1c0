import { PerkindError } from '../util/errors.ts';
import type { SetEntry } from './types.ts';

/** A set stopped before its end. `results` says what was and was not done. */
export class SetError extends PerkindError {
  protected static override readonly perkindName: string = 'SetError';
  // Private, so that logging the error cannot print a Secret.
  readonly #results: SetEntry[];

  constructor(message: string, results: SetEntry[], cause: unknown) {
    super(message, { id: 'set-stopped', cause });
    this.#results = results;
  }

  /** One per object, in input order. */
  get results(): SetEntry[] {
    return this.#results;
  }

  get changed(): boolean {
    return this.#results.some(({ changed }) => changed);
  }
}
