import type { Cluster, Kind, Ref, Selection } from '../../index.ts';
import type { WireObject } from '../../util/object.ts';
import { parseLabelSelector } from '../shared/label-selector.ts';
import type { WatchSelection } from './cache-types.ts';
import { KeyIndex } from './key-index.ts';
import { KindClient } from './kind-client.ts';
import { LabelIndex } from './label-index.ts';
import { ownersOf } from './owners.ts';
import { isPlaced, placesAround } from './places.ts';
import type { Settings } from './settings.ts';
import { fromKey, toKey } from './store.ts';
import { View } from './view.ts';

/** All that one controller watches, and the reads that go through it. */
export class Caches {
  readonly #cluster: Cluster;
  readonly #settings: Settings;
  readonly #clients = new Map<Kind, KindClient>();
  /** Each is built at the first list from its view. */
  readonly #byLabel = new Map<View, LabelIndex>();
  readonly all: View[] = [];
  readonly primary: View;
  readonly owned: { view: View; byOwner: KeyIndex }[];
  readonly watched: { view: View; map: Settings['watches'][number]['map'] }[];

  constructor(cluster: Cluster, kind: Kind, settings: Settings) {
    this.#cluster = cluster;
    this.#settings = settings;
    const places = placesAround(kind, settings.selection);
    try {
      this.primary = this.#open(kind, settings.selection);
      this.owned = settings.owns.map(({ kind, ...selection }) => {
        const view = this.#open(kind, { ...places, ...selection });
        const ownersAt = (key: string) => {
          const child = view.read(key);
          return child ? ownersOf(child).map(({ uid }) => uid) : [];
        };
        return { view, byOwner: new KeyIndex(view, ownersAt) };
      });
      this.watched = settings.watches.map(({ kind, map, ...selection }) => ({
        view: this.#open(kind, isPlaced(selection) ? selection : { ...places, ...selection }),
        map,
      }));
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  #open(kind: Kind, selection: WatchSelection): View {
    const view = new View(this.#cluster, kind, selection, { log: this.#settings.log, refreshesStale: true });
    this.all.push(view);
    return view;
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((view) => view.close()));
  }

  client(kind: Kind): KindClient {
    const client = this.#clients.get(kind) ?? new KindClient(this.#cluster, kind);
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

  /** Undefined if no cache can tell. */
  async findCached(
    kind: Kind,
    place: Partial<Ref>,
    signal: AbortSignal,
  ): Promise<{ live: WireObject | undefined } | undefined> {
    for (const view of await this.#covering(kind, place.namespace, signal)) {
      const live = view.read(toKey(place));
      if (live || !view.isSelective) return { live };
    }
    return undefined;
  }

  /** Undefined if no cache can tell. */
  async listCached(kind: Kind, selection: Selection, signal: AbortSignal): Promise<WireObject[] | undefined> {
    const scope = this.client(kind).scope(selection);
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
