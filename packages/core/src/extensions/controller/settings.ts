import type { Kind } from '../../index.ts';
import { checkOptions, FLAG, type OptionTable } from '../../util/check-options.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { ConfigError } from '../../util/errors.ts';
import { isList, isObject, type JsonObject } from '../../util/json.ts';
import type { ControlOptions, Owned, KindEntry } from './control-types.ts';
import { checkFunction, readDuration, RUNNING_OPTIONS, WATCH_SELECTION } from './options.ts';
import { loggingTo } from './warnings.ts';

export type AnyOptions = ControlOptions<JsonObject, JsonObject[]>;

export const CONTROL_OPTIONS: OptionTable<AnyOptions> = {
  ...WATCH_SELECTION,
  ...RUNNING_OPTIONS,
  reconcile: true,
  owns: true,
  watches: true,
  reads: true,
  sources: true,
  indexes: true,
  finalizer: { options: { name: 'text', cleanUp: true } },
  name: 'text',
  fieldManager: 'text',
  concurrency: true,
  timeout: true,
  backoff: { options: { initial: true, max: true } },
  resync: true,
  drainTimeout: true,
};
const { signal: _, ...SELECTION } = WATCH_SELECTION;

function toEntry<Entry extends KindEntry>(option: string, given: Kind | Entry, table: OptionTable<Entry>): Entry {
  const entry = (isObject(given) && isObject(given.kind) ? given : { kind: given }) as Entry;
  checkOptions(option, entry, table);
  assertDescriptor(entry.kind);
  return entry;
}

export const toRead = (given: Kind | KindEntry): KindEntry =>
  toEntry<KindEntry>('reads', given, { kind: true, optional: FLAG });

export const toOwned = (given: Kind | Owned): Owned =>
  toEntry<Owned>('owns', given, { kind: true, labelSelector: true, fieldSelector: true, optional: FLAG });

function checkOwnable(owner: Kind, { kind }: Owned): void {
  if (owner.namespaced && !kind.namespaced)
    throw new ConfigError(
      `owns: a ${owner.kind} is in a namespace, so it cannot own a ${kind.kind}; use watches and a finalizer`,
    );
}

/** The options of `control`, checked and with their defaults. `connection` is the connection's field manager. */
export function readSettings(kind: Kind, options: AnyOptions, connection = 'perkind') {
  assertDescriptor(kind);
  checkOptions('control', options, CONTROL_OPTIONS);
  const { namespace, namespaces, allNamespaces, labelSelector, fieldSelector } = options;
  const { name = kind.kind.toLowerCase(), reconcile, finalizer, indexes, watches = [], concurrency = 1 } = options;
  // Under the default name, whoever applies an object with perkind would remove what the controller has put there.
  const { fieldManager = connection === 'perkind' ? `${name}-controller` : connection } = options;
  if (!fieldManager) throw new ConfigError('fieldManager is empty; give a name, or leave it out');
  const owns = (options.owns ?? []).map(toOwned);
  const { reads = [], sources = [] } = options;
  for (const [option, value] of Object.entries({ reads, sources }))
    if (!isList(value)) throw new ConfigError(`${option} must be a list`);
  for (const source of sources) checkFunction('each of sources', source);
  checkFunction('reconcile', reconcile);
  for (const owned of owns) checkOwnable(kind, owned);
  for (const watched of watches) {
    checkOptions('watches', watched, { ...SELECTION, kind: true, map: true, optional: FLAG });
    checkFunction('watches: map', watched.map);
  }
  if (finalizer) checkFunction('finalizer.cleanUp', finalizer.cleanUp);
  if (finalizer && !/^[a-z\d.-]+\/[\w.-]{1,63}$/.test(finalizer.name))
    throw new ConfigError(`finalizer.name must have a domain and a name, as example.com/dns has`);
  if (!Number.isInteger(concurrency) || concurrency < 1)
    throw new ConfigError('concurrency must be a whole number, 1 or more');
  return {
    name,
    fieldManager,
    reconcile,
    finalizer,
    indexes,
    owns,
    watches,
    reads: reads.map(toRead),
    sources,
    concurrency,
    selection: { namespace, namespaces, allNamespaces, labelSelector, fieldSelector },
    ...loggingTo(options.log, name),
    timeout: readDuration('timeout', options.timeout ?? 120_000),
    initialBackoff: readDuration('backoff.initial', options.backoff?.initial ?? 5),
    maxBackoff: readDuration('backoff.max', options.backoff?.max ?? 1_000_000),
    resync: readDuration('resync', options.resync ?? 36_000_000),
    drainTimeout: readDuration('drainTimeout', options.drainTimeout ?? 30_000, 0),
  };
}

export type Settings = ReturnType<typeof readSettings>;
