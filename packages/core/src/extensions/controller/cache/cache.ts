import { addAbortListener } from 'node:events';
import { ConnectionError, type Cluster, type Kind, type PartialObjectMetadata, type Stored } from '../../../index.ts';
import { checkOptions, FLAG } from '../../../util/check-options.ts';
import { ConfigError } from '../../../util/errors.ts';
import { didYouMean } from '../../../util/text.ts';
import { abortable, anySignal } from '../../../util/time.ts';
import type { Cache, CacheOptions, Indexes } from '../cache-types.ts';
import { KeyIndex } from './key-index.ts';
import { checkFunction, readDuration, WATCH_SELECTION } from '../options.ts';
import type { Log } from '../running-types.ts';
import { loggingTo } from '../warnings.ts';
import { fromKey } from './store.ts';
import { View, type ViewOptions } from './view.ts';

const OPTIONS = {
  ...WATCH_SELECTION,
  indexes: true,
  timeout: true,
  log: true,
  metadataOnly: FLAG,
  transform: true,
} as const;

function buildIndex<Item>(view: View, name: string, valuesIn: Indexes<Item>[string], log: Log): KeyIndex {
  checkFunction(`indexes.${name}`, valuesIn);
  return new KeyIndex(view, (key) => {
    try {
      const item = view.show(key);
      return item === undefined ? [] : [valuesIn(item as Item) ?? []].flat();
    } catch (error) {
      log({
        level: 'error',
        message: `the index ${name} failed`,
        object: { kind: view.client.kind.kind, ...fromKey(key) },
        error,
      });
      return [];
    }
  });
}

/** What users read of a view. */
export function toReader<Item>(view: View, given: Indexes<Item> | undefined, log: Log) {
  const indexes = new Map(
    Object.entries(given ?? {}).map(([name, values]) => [name, buildIndex(view, name, values, log)]),
  );
  const showAll = (keys: string[]) => keys.map((key) => view.show(key) as Item);
  return {
    get size() {
      return view.keys().length;
    },
    get: (ref) => view.show(view.keyOf(ref)) as Item | undefined,
    values: () => showAll(view.keys()),
    byIndex(name, value) {
      const index = indexes.get(name);
      if (index) return showAll(index.keysWith(value));
      throw new ConfigError(
        `There is no index "${name}"${didYouMean(name, indexes.keys()) || '; add it to `indexes`'}`,
      );
    },
  } satisfies Partial<Cache<Item>>;
}

async function awaitFirstList(view: View, timeout: number, signal: AbortSignal | undefined): Promise<void> {
  const expiry = AbortSignal.timeout(Math.ceil(timeout));
  try {
    await abortable(view.synced(), anySignal(signal, expiry));
  } catch (error) {
    if (error !== expiry.reason) throw error;
    const late = `The cache of ${view.client.kind.kind} was not complete within ${timeout / 1000} s`;
    const fault = view.watches.find(({ fault }) => fault)?.fault as Error | undefined;
    throw fault ?? new ConnectionError(late, { mayHaveWritten: false });
  }
}

/** Keeps only what `transform` makes of each object's metadata, as JSON. Undefined leaves the object out. */
export function cache<Shape, Item>(
  cluster: Cluster,
  kind: Kind<Shape>,
  options: {
    metadataOnly: true;
    transform: (object: PartialObjectMetadata<Shape>) => Item | undefined;
  } & CacheOptions<Item>,
): Promise<Cache<Item>>;
/** Keeps only what `transform` makes of each object, as JSON. Undefined leaves the object out. */
export function cache<Shape, Item>(
  cluster: Cluster,
  kind: Kind<Shape>,
  options: { transform: (object: Stored<Shape>) => Item | undefined } & CacheOptions<Item>,
): Promise<Cache<Item>>;
/** Asks for only the metadata of each object. */
export function cache<Shape>(
  cluster: Cluster,
  kind: Kind<Shape>,
  options: { metadataOnly: true } & CacheOptions<PartialObjectMetadata<Shape>>,
): Promise<Cache<PartialObjectMetadata<Shape>>>;
/**
 * The objects of a kind, kept up to date by a watch and by this connection's own writes. Resolves once it is complete.
 * @example await using secrets = await cache(cluster, Secret, { allNamespaces: true });
 */
export function cache<Shape>(
  cluster: Cluster,
  kind: Kind<Shape>,
  options?: CacheOptions<Stored<Shape>>,
): Promise<Cache<Stored<Shape>>>;
export async function cache(
  cluster: Cluster,
  kind: Kind,
  options: CacheOptions<never> & ViewOptions = {},
): Promise<Cache<unknown>> {
  checkOptions('cache', options, OPTIONS);
  const { signal, timeout = 120_000, transform } = options;
  const allowed = readDuration('timeout', timeout);
  if (transform !== undefined) checkFunction('transform', transform);
  signal?.throwIfAborted();
  const { log, onWarning } = loggingTo(options.log);
  const view = new View(cluster, kind, options, { log, onWarning, refreshesStale: false });
  const listener = signal && addAbortListener(signal, () => void view.close());
  async function close(): Promise<void> {
    listener?.[Symbol.dispose]();
    await view.close();
  }
  try {
    const reader = toReader(view, options.indexes, log);
    await awaitFirstList(view, allowed, signal);
    return Object.assign(reader, { close, [Symbol.asyncDispose]: close });
  } catch (error) {
    await close();
    throw error;
  }
}
