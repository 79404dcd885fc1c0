import { ForbiddenError } from '../../../index.ts';
import type { Cluster, Kind, WriteEvent } from '../../../index.ts';
import { asList, asText, dig, stringifyJson } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { anySignal, backoff, sleep } from '../../../util/time.ts';
import { isTransient, needsRelist } from '../../../util/retry.ts';
import { KindClient, type Scope } from './kind-client.ts';
import { matches } from './selectors.ts';
import { fromKey, Store, toKey, type Content, type Snapshot } from './store.ts';
import { isMissingKind, Users, type User } from './watch-users.ts';

export type Transform = (object: never) => unknown;

export interface Source {
  kind: Kind;
  scope: Scope;
  transform?: Transform | undefined;
}

/** Whether an answer shows an object that nothing holds any more, so that the server has removed it. */
const isGone = ({ metadata, spec }: WireObject) =>
  metadata.deletionTimestamp !== undefined &&
  !metadata.deletionGracePeriodSeconds &&
  !metadata.finalizers?.length &&
  !asList(dig(spec, 'finalizers')).length;

/** By the connection's `closed`, which is the same on every wrapper of a Cluster. */
const running = new WeakMap<AbortSignal, Set<SharedWatch>>();

/** One watch of one kind and scope, for as long as anybody uses it. */
export class SharedWatch {
  readonly #client: KindClient;
  readonly #id: string;
  readonly #users: Users;
  readonly #stop = new AbortController();
  readonly #synced = Promise.withResolvers<void>();
  readonly #foundAbsent = Promise.withResolvers<void>();
  readonly #ended: Promise<void>;
  readonly #peers: Set<SharedWatch>;
  /** The keys of objects that we may have written, with no answer that shows the outcome. */
  readonly #stale = new Map<string, object>();
  #hasSynced = false;
  #absence: Error | undefined;
  #pause: AbortController | undefined;
  readonly source: Source;
  readonly store: Store;
  /** Why it is neither complete nor trying to catch up. */
  fault: unknown;
  readonly syncedOrAbsent = Promise.race([this.#synced.promise, this.#foundAbsent.promise]);

  static use(cluster: Cluster, source: Source, user: User): SharedWatch {
    const peers = running.get(cluster.closed) ?? new Set();
    running.set(cluster.closed, peers);
    const { kind, scope, transform } = source;
    const id = stringifyJson([kind.group, kind.version, kind.plural, scope, transform && kind.casing]);
    const same = [...peers].find((peer) => peer.#id === id && peer.source.transform === transform);
    const watch = same ?? new SharedWatch(cluster, source, id, peers, user);
    watch.#users.all.add(user);
    return watch;
  }

  private constructor(cluster: Cluster, source: Source, id: string, peers: Set<SharedWatch>, first: User) {
    const onWarning = first.onWarning && ((message: string) => this.#users.warn(message));
    this.#client = new KindClient(cluster, source.kind, { onWarning });
    this.#id = id;
    this.#users = new Users(source.kind.kind);
    this.#peers = peers;
    peers.add(this);
    this.source = source;
    this.store = new Store((object) => this.#toContent(object));
    this.syncedOrAbsent.catch(() => undefined);
    this.#ended = this.#run(cluster, anySignal(this.#stop.signal, cluster.closed));
  }

  /** Resolves once the first list is complete. Rejects if that is refused. */
  get synced(): Promise<void> {
    return this.#synced.promise;
  }

  /** Whether its kind was not served, and has not been listed since. */
  get isAbsent(): boolean {
    return this.#absence !== undefined;
  }

  async release(user: User): Promise<void> {
    if (!this.#users.all.delete(user) || this.#users.all.size) return;
    this.#peers.delete(this);
    this.#stop.abort();
    await this.#ended;
  }

  /** Cuts short its pause, as its kind is known to have come. */
  retryNow(): void {
    this.#pause?.abort();
  }

  /** Reads the stale objects from the server. One that is marked again meanwhile stays stale. */
  async refreshStale(signal: AbortSignal): Promise<void> {
    if (this.isAbsent) return;
    for (const [key, mark] of [...this.#stale]) {
      const { object, resourceVersion } = await this.#client.findIn(this.source.scope, fromKey(key), signal);
      this.store.learn(key, resourceVersion, object);
      if (this.#stale.get(key) === mark) this.#stale.delete(key);
    }
  }

  /** What the server holds now, for `store.hasReached`. */
  async snapshot(signal: AbortSignal): Promise<Snapshot> {
    try {
      const { items, resourceVersion } = await this.#client.listMetadata(this.source.scope, signal);
      const versions = new Map(items.map(({ metadata }) => [toKey(metadata), metadata.resourceVersion]));
      return { versions, resourceVersion };
    } catch (error) {
      if (isMissingKind(error)) return { versions: new Map(), resourceVersion: undefined, isAbsent: true };
      throw error;
    }
  }

  #markStale(key: string): void {
    if ([...this.#users.all].some(({ refreshesStale }) => refreshesStale)) this.#stale.set(key, {});
  }

  #toContent(object: WireObject): Content {
    const { transform, kind } = this.source;
    const { labels } = object.metadata;
    if (!transform) return { text: stringifyJson(object), labels: labels && { ...labels } };
    try {
      // A copy, as the watch and the writer go on to use this one.
      const given = this.#client.show(object);
      return { text: stringifyJson(transform(structuredClone(given) as never)) };
    } catch (error) {
      const { name, namespace } = object.metadata;
      this.#users.log({
        level: 'error',
        message: 'transform failed',
        object: { kind: kind.kind, namespace, name },
        error,
      });
      return { text: undefined };
    }
  }

  #onWrite({ kind, namespace, name, method, subresource, answer, preconditions }: WriteEvent): void {
    const { scope } = this.source;
    if (kind.group !== this.source.kind.group || kind.plural !== this.source.kind.plural) return;
    if (name === undefined || (scope.namespace ?? namespace) !== namespace) return;
    const key = toKey({ namespace, name });
    if (!answer || (subresource && subresource !== 'status') || kind.version !== this.source.kind.version)
      return this.#markStale(key);
    const { metadata } = answer;
    if ((method === 'DELETE' && !metadata.deletionTimestamp) || isGone(answer)) {
      const uid = metadata.uid ?? asText(dig(answer, 'details', 'uid')) ?? preconditions?.uid;
      const existedAt = preconditions?.resourceVersion ?? metadata.resourceVersion;
      if (!this.store.learnDeleted(key, uid, existedAt)) this.#markStale(key);
      return;
    }
    const isSelected = matches(scope, answer);
    if (isSelected === undefined) return this.#markStale(key);
    const object = scope.metadataOnly
      ? { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', metadata }
      : answer;
    if (this.store.learn(key, metadata.resourceVersion, isSelected ? object : undefined)) this.#stale.delete(key);
  }

  async #run(cluster: Cluster, signal: AbortSignal): Promise<void> {
    const stopListening = cluster.onWrite((write) => this.#onWrite(write));
    let wasOutage = false;
    for (let faults = 0; !signal.aborted; faults++) {
      try {
        await this.#watch(signal, () => {
          // Who may list but not watch gets this far every time.
          if (!(this.fault instanceof ForbiddenError)) faults = 0;
          this.#hasSynced = true;
          this.fault = undefined;
          this.#setAbsence(undefined);
          this.#synced.resolve();
        });
      } catch (error) {
        if (signal.aborted) break;
        // A restarted server refuses for a moment, until it has loaded its roles.
        const isTemporary: boolean =
          isTransient(error) || isMissingKind(error) || (wasOutage && error instanceof ForbiddenError);
        wasOutage = isTransient(error);
        // A controller that has started without the kind is no longer there to be told of a refusal.
        const isReliedOn = this.#hasSynced || (this.isAbsent && this.#users.someDoWithout);
        if (!isReliedOn && !isTemporary) {
          this.#synced.reject(error);
          break;
        }
        this.#onFault(error);
        this.#pause = new AbortController();
        await sleep(backoff(faults), anySignal(signal, this.#pause.signal)).catch(() => undefined);
      }
    }
    this.#synced.reject(signal.reason);
    this.#peers.delete(this);
    stopListening();
  }

  /** Fills the store, until the signal or a fault that the client does not get over by itself. */
  async #watch(signal: AbortSignal, onSynced: () => void): Promise<void> {
    const { scope } = this.source;
    if (this.#absence && !(await this.#client.isServed(scope, signal))) throw this.#absence;
    this.store.isListing = true;
    const onRetry = (error: Error) => {
      if (needsRelist(error)) this.store.isListing = true;
      if (isTransient(error)) this.#users.report('warn', 'is interrupted', error);
    };
    const options = { ...scope, allNamespaces: !scope.namespace, store: this.store, onRetry, onSynced, signal };
    const events = this.#client.wireApi.watch(options)[Symbol.asyncIterator]();
    // The store has told its listeners of each event.
    while (!(await events.next()).done);
  }

  #onFault(error: unknown): void {
    this.fault = error;
    if (!isMissingKind(error)) return this.#users.report(isTransient(error) ? 'warn' : 'error', 'failed', error);
    this.#users.reportAbsence(error);
    this.#stale.clear();
    this.store.clear();
    this.#setAbsence(error);
    this.#foundAbsent.resolve();
  }

  #setAbsence(absence: Error | undefined): void {
    const wasAbsent = this.isAbsent;
    this.#absence = absence;
    if (this.isAbsent !== wasAbsent) for (const listener of this.store.listeners) listener.onPresence?.(wasAbsent);
  }
}
