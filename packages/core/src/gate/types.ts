import type { KindInfo } from '../schema/kind.ts';
import type { ManagedFieldsEntry } from '../util/object.ts';
import type { Permit } from './send.ts';
import type { StoredObject } from './stored.ts';

/** What an application or a controller must not lose. It is asked only when something is to be destroyed. */
export interface Protection {
  /** In their latest known state. One that does not exist yet is as it was declared. */
  declared(): StoredObject[];
  /** Whether an object is one of the caller's own, declared or not. */
  isMember?(object: StoredObject): boolean;
  /** Kinds among which kept dependents are looked for, besides those that hold data. */
  searched(owners: StoredObject[]): Promise<KindInfo[]>;
  /** Their dependents at any depth, as far as a cache has them, so that those kinds need not be searched. */
  cachedDependents?(owners: StoredObject[]): StoredObject[];
  /** Whether no scale-down may delete a claim. Else only those that are declared or kept are safe. */
  keepsAllClaims?: boolean | undefined;
}

/** An object that is no longer declared, and that is not deleted now. */
export interface Staying extends StoredObject {
  /** `kept` is left for good. `pending` is still meant to go, so what it needs must wait. */
  fate: 'kept' | 'pending';
}

export interface Rules {
  /** Without one, the caller has named the object, and marks and dependents do not bind. */
  protection?: Protection | undefined;
  staying?: Staying[] | undefined;
  allowDataLoss?: boolean | undefined;
  propagationPolicy?: string | undefined;
  /** Tells our own writes, and so the owner references that we set from those that an object has gained. */
  isOwnWrite?: ((entry: ManagedFieldsEntry) => boolean) | undefined;
  signal?: AbortSignal | undefined;
}

export interface Allowed extends Permit {
  allowed: true;
  /** The other objects that must wait until this one has gone: its owners, containers and declared dependencies. */
  goesBefore: StoredObject[];
  /** Those, and what else it may need if it does not go. */
  needs: StoredObject[];
}

export interface Refused {
  allowed: false;
  cause: 'marked' | 'owned' | 'data' | 'takes-along' | 'unsure' | 'needed';
  /** Goes on from "it is not deleted: ". */
  reason: string;
  /** Whether a later run would come to the same, so that the object may be forgotten. */
  isFinal: boolean;
}

export type Verdict = Allowed | Refused;
