import type { Permit } from './send.ts';
import type { Refusal, StoredObject } from './types.ts';

export interface Allowed extends Permit {
  refusal?: undefined;
  /** The other objects that must wait until this one has gone: its owners, containers and declared dependencies. */
  goesBefore: StoredObject[];
  /** Those, and what else it may need if it does not go. */
  needs: StoredObject[];
  /** It is a CRD whose objects cannot go without a controller, and so it goes when they would. */
  awaitsController?: boolean;
}

export type Verdict = Allowed | { refusal: Refusal };
