import type { Cluster, Kind, KindInfo, Ref } from '../../../index.ts';
import { ConfigError } from '../../../util/errors.ts';
import { parseJson } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import type { WatchSelection } from '../cache-types.ts';
import { KindClient, type Scope } from './kind-client.ts';
import { isSelective } from './selectors.ts';
import { SharedWatch, type Transform } from './shared-watch.ts';
import { toKey, type Entry, type Listener } from './store.ts';
import { isMissingKind, type User } from './watch-users.ts';

export interface ViewOptions extends WatchSelection {
  metadataOnly?: boolean | undefined;
  transform?: Transform | undefined;
}

export function resolveScopes(client: KindClient, options: ViewOptions): Scope[] {
  const { namespace, namespaces, allNamespaces, labelSelector, fieldSelector } = options;
  const selection = { labelSelector, fieldSelector, metadataOnly: options.metadataOnly || undefined };
  if (!namespaces) return [client.scope({ ...selection, namespace, allNamespaces })];
  if (namespace !== undefined || allNamespaces)
    throw new ConfigError('Give only one of `namespace`, `namespaces` and `allNamespaces`');
  if (typeof namespaces !== 'object' || !namespaces.length || !namespaces.every(Boolean))
    throw new ConfigError('namespaces takes a list of one or more names; for all, give `allNamespaces: true`');
  const distinct = client.kind.namespaced ? [...new Set(namespaces)] : [undefined];
  return distinct.map((one) => client.scope({ ...selection, namespace: one }));
}

export const isSameKind = (one: KindInfo, other: KindInfo | undefined): boolean =>
  one.group === other?.group && one.version === other.version && one.plural === other.plural;

/** The objects of one kind in some namespaces. Each method takes a key, and reads what is stored there as it is. */
export class View {
  readonly #user: User;
  readonly #listeners: Listener[] = [];
  readonly client: KindClient;
  readonly watches: SharedWatch[];

  constructor(cluster: Cluster, kind: Kind, options: ViewOptions, user: User) {
    this.client = new KindClient(cluster, kind, { onWarning: user.onWarning });
    this.#user = { ...user };
    const scopes = resolveScopes(this.client, options);
    this.watches = scopes.map((scope) =>
      SharedWatch.use(cluster, { kind, scope, transform: options.transform }, this.#user),
    );
  }

  async synced(): Promise<void> {
    await Promise.all(this.watches.map(({ synced }) => synced));
  }

  /** Resolves once it is complete, or has found that its kind is not served. */
  async syncedOrAbsent(): Promise<void> {
    await Promise.all(this.watches.map(({ syncedOrAbsent }) => syncedOrAbsent));
  }

  /** Whether its controller may start. */
  started(): Promise<void> {
    return this.#user.need === 'optional' ? this.syncedOrAbsent() : this.synced();
  }

  get isReady(): boolean {
    return this.watches.every(({ fault }) => !fault || (this.#user.need === 'optional' && isMissingKind(fault)));
  }

  get isMetadataOnly(): boolean {
    return this.watches.some(({ source }) => source.scope.metadataOnly);
  }

  /** Whether an object that it lacks may exist all the same, in a namespace that it watches. */
  get isSelective(): boolean {
    return this.watches.some(({ source }) => isSelective(source.scope));
  }

  isOf(kind: KindInfo): boolean {
    return isSameKind(this.client.kind, kind);
  }

  /** With no namespace, the watch of all. */
  watchOf(namespace: string | undefined): SharedWatch | undefined {
    return this.watches.find(({ source }) => (source.scope.namespace ?? namespace) === namespace);
  }

  keyOf({ name, namespace }: Ref): string {
    const [only, second] = this.watches;
    return toKey(
      this.client.address({ name, namespace: namespace ?? (second ? undefined : only?.source.scope.namespace) }),
    );
  }

  keys(): string[] {
    return this.watches.flatMap(({ store }) => [...store.readableKeys()]);
  }

  entryAt(key: string): Entry | undefined {
    return this.watchOf(key.slice(0, key.indexOf('/')) || undefined)?.store.read(key);
  }

  read(key: string): WireObject | undefined {
    const text = this.entryAt(key)?.text;
    return text === undefined ? undefined : (parseJson(text) as WireObject);
  }

  /** In the kind's casing, or as the transform made it. */
  show(key: string): unknown {
    const object = this.read(key);
    return object === undefined || this.watches[0]?.source.transform ? object : this.client.show(object);
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
    for (const { store } of this.watches) store.listeners.add(listener);
  }

  async close(): Promise<void> {
    for (const { store } of this.watches) for (const listener of this.#listeners) store.listeners.delete(listener);
    await Promise.all(this.watches.map((watch) => watch.release(this.#user)));
  }
}
