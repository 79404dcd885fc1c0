import { PerkindError } from '../util/errors.ts';
import type { Result } from '../api/types.ts';
import type { Cause } from './types.ts';
import { describeTarget, type Target } from '../util/text.ts';

export function describeCause({ pods: [pod, ...more], container, reason, message, log }: Cause): string {
  const where = [
    pod && `pod ${pod}${more.length ? ` and ${more.length} more` : ''}`,
    container && `container ${container}`,
  ];
  const heading = [where.filter(Boolean).join(', '), reason, message].filter(Boolean).join(': ');
  return [heading, ...log.map((line) => `  | ${line}`)].join('\n  ');
}

/** An object did not become what was waited for. */
export class WaitError extends PerkindError {
  protected static override readonly perkindName: string = 'WaitError';
  readonly target: Target;
  /** `failed` if it never will, as with a failed Job. */
  readonly reason: 'timeout' | 'failed';
  /** Why it is not ready, as far as its pods and Events tell. The message has them too. */
  readonly causes: Cause[];
  // Private, so that logging the error cannot print a Secret.
  readonly #details: { object?: unknown; result?: Result<unknown> };

  constructor(
    target: Target,
    reason: 'timeout' | 'failed',
    explanation: string,
    details: { object?: unknown; result?: Result<unknown>; causes?: Cause[] },
  ) {
    super(`${describeTarget(target)}: ${explanation}`, { id: reason === 'timeout' ? 'wait-timed-out' : 'wait-failed' });
    this.target = target;
    this.reason = reason;
    this.causes = details.causes ?? [];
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
