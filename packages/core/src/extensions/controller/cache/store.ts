import type { WatchStore } from '../../../index.ts';
import type { WireObject } from '../../../util/object.ts';
import type { Labels } from './selectors.ts';

/** An object as JSON text, which is small, and which no reader can corrupt. */
export interface Entry {
  uid: string | undefined;
  resourceVersion: string | undefined;
  /** Undefined if a transform left it out. */
  text: string | undefined;
  /** Apart from the text, so that a selector need not parse that. Not kept under a transform. */
  labels?: Labels | undefined;
}

export type Content = Pick<Entry, 'text' | 'labels'>;

/** A state that we know of, and the watch does not yet. With no entry, the object is absent. */
interface Ahead {
  version: bigint;
  entry?: Entry | undefined;
  deletedUid?: string | undefined;
}

export interface Listener {
  /** What is read under this key may have changed. */
  onChange?(key: string): void;
  /** The watch has reported something. What `isListed` may sum up several changes. */
  onEvent?(before: Entry | undefined, after: WireObject | undefined, isListed: boolean): void;
  /** The watch has found that its kind is not served, or after that has listed it. */
  onPresence?(isServed: boolean): void;
}

type Place = { name?: string | undefined; namespace?: string | undefined };

export const toKey = ({ namespace, name }: Place): string => `${namespace ?? ''}/${name}`;

export function fromKey(key: string): { name: string; namespace?: string } {
  const [namespace, name = ''] = key.split('/');
  return namespace ? { namespace, name } : { name };
}

/** A resourceVersion may be past 2^53, where a number would round it. Zero for one that is no number. */
const toVersion = (resourceVersion = ''): bigint => (/^\d+$/.test(resourceVersion) ? BigInt(resourceVersion) : 0n);

/** What a list has shown: the resourceVersion of each key, and that of the list. */
export interface Snapshot {
  versions: Map<string, string | undefined>;
  resourceVersion: string | undefined;
  /** Whether the kind is not served. */
  isAbsent?: boolean;
}

/**
 * The objects that a watch has reported, and over them those of our own writes that it has yet to report. It relies on
 * the resourceVersions of one kind being numbers that grow. Where they are none, it follows the watch alone.
 */
export class Store implements WatchStore {
  readonly #toContent: (object: WireObject) => Content;
  readonly #watched = new Map<string, Entry>();
  readonly #ahead = new Map<string, Ahead>();
  #progress = 0n;
  /** Whether the watch is listing, or is about to. A list ends with `advance`. */
  isListing = false;
  readonly listeners = new Set<Listener>();

  constructor(toContent: (object: WireObject) => Content) {
    this.#toContent = toContent;
  }

  /** The newest state that is known. */
  read(key: string): Entry | undefined {
    const ahead = this.#ahead.get(key);
    return ahead ? ahead.entry : this.#watched.get(key);
  }

  *readableKeys(): Generator<string> {
    for (const key of this.#watched.keys()) if (this.read(key)?.text !== undefined) yield key;
    for (const [key, { entry }] of this.#ahead) if (entry?.text !== undefined && !this.#watched.has(key)) yield key;
  }

  /** Takes in a state that a request has shown. False if its resourceVersion is no number. */
  learn(key: string, resourceVersion: string | undefined, object: WireObject | undefined): boolean {
    const version = toVersion(resourceVersion);
    const isDeleted = object !== undefined && object.metadata.uid === this.#ahead.get(key)?.deletedUid;
    if (this.#isNewer(key, version) && !isDeleted)
      this.#putAhead(key, { version, entry: object && this.#toEntry(object) });
    return version > 0n;
  }

  /**
   * A delete has no resourceVersion of its own, so the object is hidden until the watch has lost it too. `existedAt` is
   * one at which it was stored: whatever had its name before that is gone as well. False if the order cannot be told.
   */
  learnDeleted(key: string, uid: string | undefined, existedAt: string | undefined): boolean {
    const entry = this.read(key);
    const isKnown = entry !== undefined && entry.uid === uid;
    const version = toVersion(isKnown ? entry.resourceVersion : existedAt);
    if (isKnown || this.#isNewer(key, version)) this.#putAhead(key, { version, deletedUid: uid });
    return isKnown || version > 0n;
  }

  /**
   * Whether the watch has reported all that a list has shown. A quiet watch never learns of the list's resourceVersion,
   * so it is enough that it has the same objects, and that no event of our own writes is still to come.
   */
  hasReached({ versions, resourceVersion }: Snapshot): boolean {
    if (this.isListing) return false;
    const listedAt = toVersion(resourceVersion);
    if (listedAt > 0n && this.#progress >= listedAt) return true;
    const isAwaited = ({ entry }: Ahead) => toVersion(entry?.resourceVersion) > this.#progress;
    return (
      versions.size === this.#watched.size &&
      [...this.#watched].every(([key, entry]) => versions.get(key) === entry.resourceVersion) &&
      ![...this.#ahead.values()].some(isAwaited)
    );
  }

  #isNewer(key: string, version: bigint): boolean {
    const known = [this.#progress, toVersion(this.#watched.get(key)?.resourceVersion), this.#ahead.get(key)?.version];
    return known.every((other = 0n) => version > other);
  }

  #putAhead(key: string, ahead: Ahead): void {
    this.#ahead.set(key, ahead);
    this.#changed(key);
  }

  #toEntry(object: WireObject): Entry {
    const { uid, resourceVersion } = object.metadata;
    const { text, labels } = this.#toContent(object);
    return { uid, resourceVersion, text, labels };
  }

  #changed(key: string): void {
    for (const listener of this.listeners) listener.onChange?.(key);
  }

  #report(key: string, after: WireObject | undefined): void {
    const before = this.#watched.get(key);
    if (after) this.#watched.set(key, this.#toEntry(after));
    else this.#watched.delete(key);
    const ahead = this.#ahead.get(key);
    const isCaughtUp = ahead?.deletedUid
      ? !after && before?.uid === ahead.deletedUid
      : ahead && toVersion(after?.metadata.resourceVersion) >= ahead.version;
    if (isCaughtUp) this.#ahead.delete(key);
    this.#changed(key);
    for (const listener of this.listeners) listener.onEvent?.(before, after, this.isListing);
  }

  /** The kind is gone, and its objects with it. */
  clear(): void {
    for (const key of this.#watched.keys()) this.#report(key, undefined);
    this.advance('0');
  }

  // The watch's side.

  keys(): Iterable<string> {
    return this.#watched.keys();
  }

  get(key: string): ReturnType<WatchStore['get']> {
    const entry = this.#watched.get(key);
    return entry && { metadata: { uid: entry.uid, resourceVersion: entry.resourceVersion } };
  }

  set(key: string, object: WireObject): void {
    this.#report(key, object);
  }

  delete(key: string): void {
    this.#report(key, undefined);
  }

  advance(resourceVersion: string): void {
    const progress = toVersion(resourceVersion);
    // As after a restore of the cluster.
    const wentBack = progress < this.#progress;
    this.#progress = progress;
    this.isListing = false;
    for (const [key, { version, deletedUid }] of this.#ahead) {
      const isAhead = version > progress || (deletedUid && deletedUid === this.#watched.get(key)?.uid);
      if (isAhead && !wentBack) continue;
      this.#ahead.delete(key);
      this.#changed(key);
    }
  }
}
