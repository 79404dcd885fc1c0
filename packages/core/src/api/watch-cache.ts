import type { WireObject } from '../util/object.ts';
import { ObjectBudget } from './object-budget.ts';
import type { WatchStore } from './types.ts';

/** Loaded when first used, as most programs never watch. */
const v8 = () => process.getBuiltinModule('node:v8');

interface Entry {
  uid: string | undefined;
  resourceVersion: string | undefined;
  /** A copy, as the object itself goes to the caller, who may edit it. */
  serialized: Buffer;
  bytes: number;
}

export const cacheKey = ({ metadata }: WireObject): string => `${metadata.namespace ?? ''}/${metadata.name}`;

/** The last state of each object that a watch has reported, to tell what changed while it was away. */
export interface KnownObjects {
  keys(): Iterable<string>;
  get(key: string): Partial<Pick<Entry, 'uid' | 'resourceVersion'>> | undefined;
  set(object: WireObject): void;
  delete(key: string): void;
  /** Deletes an entry that exists, and gives its object. */
  take(key: string): WireObject;
  /** Every change up to this resourceVersion has been reported. */
  advance?(resourceVersion: string): void;
}

/** Has a watch keep its objects in the caller's store. */
export const keptIn = (store: WatchStore, type: Pick<WireObject, 'apiVersion' | 'kind'>): KnownObjects => ({
  keys: () => store.keys(),
  get: (key) => store.get(key)?.metadata,
  set: (object) => void store.set(cacheKey(object), object),
  delete: (key) => void store.delete(key),
  take(key) {
    const last = { ...type, metadata: {}, ...store.get(key) };
    store.delete(key);
    return last;
  },
  advance: (resourceVersion) => store.advance?.(resourceVersion),
});

export class WatchCache implements KnownObjects {
  readonly #entries = new Map<string, Entry>();
  readonly #budget = new ObjectBudget();

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  get(key: string): Pick<Entry, 'uid' | 'resourceVersion'> | undefined {
    return this.#entries.get(key);
  }

  set(object: WireObject): void {
    this.delete(cacheKey(object));
    const { uid, resourceVersion } = object.metadata;
    const { kept, bytes } = this.#budget.take(object);
    this.#entries.set(cacheKey(object), { uid, resourceVersion, serialized: v8().serialize(kept), bytes });
  }

  delete(key: string): void {
    this.#budget.release(this.#entries.get(key)?.bytes ?? 0);
    this.#entries.delete(key);
  }

  take(key: string): WireObject {
    const { serialized } = this.#entries.get(key) as Entry;
    this.delete(key);
    return v8().deserialize(serialized) as WireObject;
  }
}
