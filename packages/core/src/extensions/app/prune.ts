import { givenTimeout } from '../../client/for-extensions.ts';
import { removeStored, type StoredObject } from '../../client/stored-objects.ts';
import { SetError, type SetEntry } from '../../index.ts';
import type { WireObject } from '../../util/object.ts';
import { PART_OF, partOf, type AppContext } from './applyset.ts';
import { isKept, type Leftover } from './prune-plan.ts';
import type { InventoryEntry } from './record.ts';
import type { RemoveAppOptions } from './types.ts';

export interface Pruned {
  results: SetEntry[];
  /** What stays in the inventory. */
  retained: InventoryEntry[];
}

function untouched({ entry: { apiVersion, kind, namespace, name }, error }: Leftover): SetEntry {
  const nothing = { changed: false, object: undefined, previous: undefined, diff: [], warnings: [] };
  return {
    apiVersion,
    kind,
    namespace,
    name,
    ...nothing,
    action: error ? 'failed' : 'skipped',
    ...(error && { error }),
  };
}

async function release({ cluster }: AppContext, stored: StoredObject[], options: RemoveAppOptions) {
  const { check, signal, casing, concurrency } = options;
  const patches = stored.map(({ live: { apiVersion, kind, metadata } }) => ({
    [casing === 'snake' ? 'api_version' : 'apiVersion']: apiVersion,
    kind,
    metadata: { name: metadata.name, namespace: metadata.namespace, labels: { [PART_OF]: null } },
  }));
  const how = { strategy: 'patch', patchType: 'merge', onlyIfExists: true, continueOnError: true } as const;
  const { results } = await cluster
    .ensureAll(patches, { ...how, check, signal, casing, concurrency })
    .catch((error: unknown) => (error instanceof SetError ? error : Promise.reject(error as Error)));
  return results;
}

function remove(app: AppContext, stored: StoredObject[], options: RemoveAppOptions): Promise<SetEntry[]> {
  const { check, signal, casing, concurrency, onProgress, onWait, propagationPolicy, gracePeriodSeconds } = options;
  return removeStored(app.cluster, stored, {
    ...{ check, signal, casing, concurrency, onProgress, onWait, propagationPolicy, gracePeriodSeconds },
    wait: Boolean(options.wait) && { timeout: givenTimeout(options) },
    continueOnError: true,
    // It may have been taken over, or marked, since it was read.
    permit: { holdsFor: (live: WireObject) => partOf(live) === app.id && !isKept(live) },
  });
}

/** Carries out a plan. A failure stays on its entry. */
export async function prune(app: AppContext, leftovers: Leftover[], options: RemoveAppOptions): Promise<Pruned> {
  const outcomes = new Map<Leftover, SetEntry | undefined>();
  for (const [action, work] of Object.entries({ release, delete: remove })) {
    const some = leftovers.filter((leftover) => leftover.action === action);
    const stored = some.flatMap((leftover) => leftover.stored ?? []);
    const results = some.length ? await work(app, stored, options) : [];
    some.forEach((leftover, index) => outcomes.set(leftover, results[index]));
  }

  const pruned: Pruned = { results: [], retained: [] };
  for (const leftover of leftovers) {
    const { action, entry, warning, error } = leftover;
    const result = outcomes.get(leftover) ?? untouched(leftover);
    if (warning) result.warnings.push(warning);
    if (outcomes.has(leftover) || warning || error) pruned.results.push(result);
    const isUndone = outcomes.has(leftover) && ['failed', 'skipped'].includes(result.action);
    if (action === 'retain' || isUndone) pruned.retained.push(entry);
  }
  return pruned;
}
