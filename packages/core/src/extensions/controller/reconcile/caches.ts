import type { Cluster, Kind, Ref, Selection } from '../../../index.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { WireObject } from '../../../util/object.ts';
import { abortable } from '../../../util/time.ts';
import { parseLabelSelector } from '../../../util/label-selector.ts';
import { KeyIndex } from '../cache/key-index.ts';
import { KindClient } from '../cache/kind-client.ts';
import { LabelIndex } from '../cache/label-index.ts';
import { ownersOf } from '../children/owners.ts';
import { isPlaced, placesAround } from '../places.ts';
import { notServed, Presence } from './presence.ts';
import type { Settings } from '../settings.ts';
import { fromKey, toKey } from '../cache/store.ts';
import { Tracker, type Tracking } from './tracker.ts';
import { isSameKind, View, type ViewOptions } from '../cache/view.ts';

/** A store then keeps only the name, uid and resourceVersion. Annotations can hold a Secret's values. */
const VERSIONS_ONLY = { metadataOnly: true, transform: () => undefined };

/** All that one controller watches, and the reads that go through it. */
export class Caches {
  readonly #cluster: Cluster;
  readonly #settings: Settings;
  readonly #clients = new Map<Kind, KindClient>();
  /** Each is built at the first list from its view. */
  readonly #byLabel = new Map<View, LabelIndex>();
  /** Of the kinds in `reads`, where no other view tells of them. They hold no content. */
  readonly #versions = new Set<View>();
  #isClosed = false;
  /** Those that hold whole objects. */
  readonly all: View[] = [];
  readonly presence: Presence;
  readonly tracker: Tracker;
  readonly primary: View;
  readonly owned: { view: View; byOwner: KeyIndex }[];
  readonly watched: { view: View; map: Settings['watches'][number]['map'] }[];

  constructor(cluster: Cluster, kind: Kind, settings: Settings) {
    this.#cluster = cluster;
    this.#settings = settings;
    const places = placesAround(kind, settings.selection);
    const optional = [...settings.owns, ...settings.watches, ...settings.reads].flatMap((one) =>
      one.optional ? one.kind : [],
    );
    this.presence = new Presence(optional, settings.log);
    try {
      this.primary = new View(cluster, kind, settings.selection, this.#asUser);
      this.all.push(this.primary);
      this.tracker = new Tracker(this.primary);
      this.owned = settings.owns.map(({ kind, optional: _, ...selection }) => {
        const view = this.#open(kind, { ...places, ...selection });
        const ownersAt = (key: string) => {
          const child = view.read(key);
          return child ? ownersOf(child).map(({ uid }) => uid) : [];
        };
        return { view, byOwner: new KeyIndex(view, ownersAt) };
      });
      this.watched = settings.watches.map(({ kind, map, optional: _, ...selection }) => ({
        view: this.#open(kind, isPlaced(selection) ? selection : { ...places, ...selection }),
        map,
      }));
      for (const one of optional) if (!this.views.some((view) => view.isOf(one))) this.#openVersions(one);
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  get #asUser() {
    const { log, onWarning } = this.#settings;
    return { log, onWarning, refreshesStale: true };
  }

  #open(kind: Kind, options: ViewOptions): View {
    const need = this.presence.isOptional(kind) ? 'optional' : 'required';
    const view = new View(this.#cluster, kind, options, { ...this.#asUser, need });
    if (options.metadataOnly) this.#versions.add(view);
    else this.all.push(view);
    if (need === 'optional' || this.#isRead(kind)) this.presence.follow(view);
    return view;
  }

  #openVersions(kind: Kind): View {
    const view = this.#open(kind, {
      ...placesAround(this.primary.client.kind, this.#settings.selection),
      ...VERSIONS_ONLY,
    });
    // If its list is refused, the next reconcile tries again.
    view.synced().catch(() => {
      this.#versions.delete(view);
      this.presence.forget(view);
      return view.close();
    });
    return view;
  }

  #isRead(kind: Kind): boolean {
    return this.#settings.reads.some((read) => isSameKind(read.kind, kind));
  }

  get views(): View[] {
    return [...this.all, ...this.#versions];
  }

  /** The view through which an object is tracked, once it has caught up with our writes. */
  async #toTrack(kind: Kind, { namespace }: Ref, signal: AbortSignal): Promise<View> {
    if (!this.#isRead(kind))
      throw new ConfigError(
        `context.track: add ${kind.kind} to the controller's \`reads\`, from which its rights follow`,
      );
    if (this.#isClosed) throw new ConfigError('context.track: the controller has stopped');
    signal.throwIfAborted();
    const view =
      this.all.find((one) => one.isOf(kind) && !one.isSelective && one.watchOf(namespace)) ??
      [...this.#versions].find((one) => one.isOf(kind)) ??
      this.#openVersions(kind);
    const watch = view.watchOf(namespace);
    if (!watch) {
      const watched = view.watches.map(({ source }) => source.scope.namespace).join(', ');
      throw new ConfigError(
        `context.track: a ${kind.kind} in the namespace ${namespace} cannot be tracked, as the controller watches only ${watched}; add it to \`namespaces\``,
      );
    }
    await abortable(watch.syncedOrAbsent, signal);
    if (watch.isAbsent && !this.presence.isOptional(kind))
      throw notServed(kind, 'install its CRD, or give it as { kind, optional: true } in `reads`');
    await watch.refreshStale(signal);
    return view;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.views.map((view) => view.close()));
  }

  client(kind: Kind): KindClient {
    const client =
      this.#clients.get(kind) ?? new KindClient(this.#cluster, kind, { onWarning: this.#settings.onWarning });
    this.#clients.set(kind, client);
    return client;
  }

  get fieldManager(): string {
    return this.#settings.fieldManager;
  }

  /** The views that would have a kind's objects in a namespace, once they have caught up with our writes. */
  async #covering(kind: Kind, namespace: string | undefined, signal: AbortSignal): Promise<View[]> {
    const views = this.all.filter((view) => view.isOf(kind) && view.watchOf(namespace));
    for (const view of views) await view.watchOf(namespace)?.refreshStale(signal);
    return views;
  }

  /** From a cache where one can tell, and else from the server. */
  async find(kind: Kind, place: Ref, signal: AbortSignal, tracking?: Tracking): Promise<WireObject | undefined> {
    if (tracking) return tracking.read(await this.#toTrack(kind, place, signal), place, signal);
    const cached = await this.findCached(kind, place, signal);
    return cached ? cached.live : ((await this.client(kind).wireApi.find(place, { signal })) as WireObject | undefined);
  }

  /** Undefined if no cache can tell. */
  async findCached(
    kind: Kind,
    place: Partial<Ref>,
    signal: AbortSignal,
  ): Promise<{ live: WireObject | undefined } | undefined> {
    if (this.presence.isAbsent(kind)) return { live: undefined };
    for (const view of await this.#covering(kind, place.namespace, signal)) {
      const live = view.read(toKey(place));
      if (live || !view.isSelective) return { live };
    }
    return undefined;
  }

  /** Undefined if no cache can tell. */
  async listCached(kind: Kind, selection: Selection, signal: AbortSignal): Promise<WireObject[] | undefined> {
    const scope = this.client(kind).scope(selection);
    if (this.presence.isAbsent(kind)) return [];
    const { namespace } = scope;
    const view = (await this.#covering(kind, namespace, signal)).find(({ isSelective }) => !isSelective);
    const requirements = parseLabelSelector(scope.labelSelector);
    if (!view || scope.fieldSelector || !requirements.every((one) => one !== undefined)) return undefined;
    const index = this.#byLabel.get(view) ?? new LabelIndex(view);
    this.#byLabel.set(view, index);
    return index.select(namespace, requirements).map((key) => view.read(key) as WireObject);
  }

  /** The cached objects of the owned kinds that have this owner. */
  dependentsOf(uid: string): { kind: Kind; live: WireObject }[] {
    return this.owned.flatMap(({ view, byOwner }) =>
      [...byOwner.keysWith(uid)]
        .flatMap((key) => view.read(key) ?? [])
        .map((live) => ({ kind: view.client.kind, live })),
    );
  }

  async readPrimary(key: string, signal: AbortSignal): Promise<WireObject | undefined> {
    await this.primary.watchOf(fromKey(key).namespace)?.refreshStale(signal);
    return this.primary.read(key);
  }
}
