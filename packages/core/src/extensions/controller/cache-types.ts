import type { Ref, Selection } from '../../index.ts';
import type { Log } from './running-types.ts';

/** Which objects to watch. By default, all in the connection's namespace. */
export interface WatchSelection extends Omit<Selection, 'signal'> {
  /**
   * Several namespaces, with a watch for each.
   * @example { namespaces: ['shop', 'blog'] }
   */
  namespaces?: readonly string[];
}

/** For each index, the values under which an object is found. */
export type Indexes<Item> = Record<string, (object: Item) => string | readonly string[] | null | undefined>;

export interface CacheOptions<Item> extends WatchSelection {
  /** @example { indexes: { node: (pod) => pod.spec?.nodeName } } */
  indexes?: Indexes<Item>;
  /** Closes the cache. */
  signal?: AbortSignal;
  /**
   * Milliseconds for the first list, and so for a server or a CRD that is not there yet.
   * @default 120_000
   */
  timeout?: number;
  /** @default warnings and errors go to standard error */
  log?: Log;
}

/** Every read gives new copies, which you may change. */
export interface Cache<Item> extends AsyncDisposable {
  readonly size: number;
  /** With no namespace, it looks in the cache's one namespace, or else in the connection's. */
  get(ref: Ref): Item | undefined;
  values(): Item[];
  /** @example pods.byIndex('node', 'worker-1') */
  byIndex(index: string, value: string): Item[];
  /** Its watch ends once nothing else uses it. */
  close(): Promise<void>;
}
