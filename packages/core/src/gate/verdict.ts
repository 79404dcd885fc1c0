import type { Permit } from './send.ts';
import type { Refusal, StoredObject } from './types.ts';

export interface Allowed extends Permit {
  refusal?: undefined;
  /** The other objects that must wait until this one has gone: its owners, containers and declared dependencies. */
  goesBefore: StoredObject[];
  /** Those, and what else it may need if it does not go. */
  needs: StoredObject[];
}

export type Verdict = Allowed | { refusal: Refusal };
