// It compares states, and counts no events: an object is reconciled again whenever the cache shows another version than
// its reconcile has read. So nothing is lost before the registration, or in a relist.
import type { Kind, Ref } from '../../../index.ts';
import { parseJson, stringifyJson } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { fromKey, toKey } from '../cache/store.ts';
import type { View } from '../cache/view.ts';

/** A resourceVersion. Undefined for an object that is absent. */
type Version = string | undefined;

/** An object that some reconciles have tracked. */
interface Target {
  view: View;
  key: string;
  /** The version that each of the controlled objects knows of, by its key. */
  seen: Map<string, Version>;
  /** Where the view holds no content: what was fetched, and the versions in the view for which it will do. */
  content?: { text: string | undefined; versions: Version[] } | undefined;
}

/** What one controlled object tracks. */
interface Tracks {
  all: Set<Target>;
  /** Those of its last reconcile that succeeded. */
  confirmed: Set<Target>;
}

/** What one reconcile tracks. */
export interface Tracking {
  read(view: View, place: Ref, signal: AbortSignal): Promise<WireObject | undefined>;
  /** The reconcile's own write is no change, unless it went over a state that the reconcile had not seen. */
  noteWrite(kind: Kind, before: Version, written: WireObject): void;
  end(hasSucceeded: boolean): void;
}

const versionOf = ({ view, key }: Pick<Target, 'view' | 'key'>): Version => view.entryAt(key)?.resourceVersion;

async function contentOf(target: Target, signal: AbortSignal): Promise<WireObject | undefined> {
  const { view, key } = target;
  const version = versionOf(target);
  if (version === undefined || !view.isMetadataOnly) return view.read(key);
  if (target.content?.versions.includes(version))
    return target.content.text === undefined ? undefined : (parseJson(target.content.text) as WireObject);
  const live = (await view.client.wireApi.find(fromKey(key), { signal })) as WireObject | undefined;
  target.content = { text: live && stringifyJson(live), versions: [version, live?.metadata.resourceVersion] };
  return live;
}

/** Which controlled objects track which others. */
export class Tracker {
  readonly #primary: View;
  readonly #targets = new Map<View, Map<string, Target>>();
  readonly #tracks = new Map<string, Tracks>();
  /** The keys whose reconcile runs. Their changes are judged at its end. */
  readonly #running = new Set<string>();
  /** What this controlled object tracks has changed. */
  onChange: (key: string) => void = () => undefined;

  constructor(primary: View) {
    this.#primary = primary;
    primary.listen({
      onChange: (key) => {
        if (this.#tracks.has(key) && !this.#running.has(key) && !primary.entryAt(key)) this.#keepOnly(key, new Set());
      },
    });
  }

  begin(key: string): Tracking {
    const tracked = new Set<Target>();
    let hasEnded = false;
    let hasSeenTwoVersions = false;
    this.#running.add(key);
    for (const target of this.#tracks.get(key)?.all ?? []) target.seen.set(key, versionOf(target));
    return {
      read: (view, place, signal) => {
        if (hasEnded) return contentOf({ view, key: toKey(place), seen: new Map() }, signal);
        const target = this.#register(key, view, toKey(place));
        if (tracked.has(target) && target.seen.get(key) !== versionOf(target)) hasSeenTwoVersions = true;
        tracked.add(target);
        target.seen.set(key, versionOf(target));
        return contentOf(target, signal);
      },
      noteWrite: (kind, before, { metadata }) => {
        for (const [view, targets] of this.#targets) {
          const seen = view.isOf(kind) ? targets.get(toKey(metadata))?.seen : undefined;
          if (seen?.has(key) && seen.get(key) === before) seen.set(key, metadata.resourceVersion);
        }
      },
      end: (hasSucceeded) => {
        hasEnded = true;
        this.#end(key, tracked, hasSucceeded);
        if (hasSeenTwoVersions) this.onChange(key);
      },
    };
  }

  #end(key: string, tracked: Set<Target>, hasSucceeded: boolean): void {
    this.#running.delete(key);
    const tracks = this.#tracks.get(key);
    if (!tracks) return;
    if (hasSucceeded) tracks.confirmed = tracked;
    // A reconcile that failed may not have got as far as all that the object depends on.
    this.#keepOnly(key, new Set(this.#primary.entryAt(key) ? [...tracks.confirmed, ...tracked] : []));
    for (const target of tracks.all) this.#compare(target, key);
  }

  #register(key: string, view: View, targetKey: string): Target {
    const targets = this.#targets.get(view) ?? this.#listenTo(view);
    const target = targets.get(targetKey) ?? { view, key: targetKey, seen: new Map() };
    targets.set(targetKey, target);
    const tracks = this.#tracks.get(key) ?? { all: new Set(), confirmed: new Set() };
    this.#tracks.set(key, tracks);
    tracks.all.add(target);
    return target;
  }

  #listenTo(view: View): Map<string, Target> {
    const targets = new Map<string, Target>();
    this.#targets.set(view, targets);
    view.listen({
      onChange: (targetKey) => {
        const target = targets.get(targetKey);
        if (!target) return;
        for (const key of target.seen.keys()) if (!this.#running.has(key)) this.#compare(target, key);
      },
    });
    return targets;
  }

  #compare(target: Target, key: string): void {
    const version = versionOf(target);
    if (version === undefined) target.content = undefined;
    if (target.seen.get(key) === version) return;
    target.seen.set(key, version);
    this.onChange(key);
  }

  #keepOnly(key: string, kept: Set<Target>): void {
    const all = this.#tracks.get(key)?.all ?? new Set();
    for (const target of all) {
      if (kept.has(target)) continue;
      all.delete(target);
      target.seen.delete(key);
      if (!target.seen.size) this.#targets.get(target.view)?.delete(target.key);
    }
    if (!all.size) this.#tracks.delete(key);
  }
}
