import type { CustomKind } from '../../crd.ts';
import type { WireObject } from '../../index.ts';
import { checkOptions } from '../../util/check-options.ts';
import { ConfigError, PerkindError } from '../../util/errors.ts';
import { asObject, dig, getOwn, isList, omit, stringifyJson, withoutUndefined } from '../../util/json.ts';
import { versionsOf } from '../shared/structural-schema.ts';
import { findFault, problemsIn, type Fault, type Trip } from './round-trips-faults.ts';
import { valuesOf, type Source } from './round-trips-values.ts';

export interface RoundTripOptions {
  /**
   * The same seed gives the same objects.
   * @default 1
   * @example { seed: Date.now() }
   */
  seed?: number;
  /**
   * How many objects to try, for each version and direction.
   * @default 200
   * @example { runs: 5000 }
   */
  runs?: number;
  /**
   * The values to choose from for some fields, in any version that has them.
   * @example { values: { 'spec.schedule': ['0 3 * * *', '@daily'], 'spec.users[*].name': ['ann', 'bob'] } }
   */
  values?: Record<string, readonly unknown[]>;
  /**
   * Leaves out objects that your CEL rules or webhooks would refuse. It gets objects of every version.
   * @example { accept: ({ spec }) => spec.min <= spec.max }
   */
  accept?(this: void, object: WireObject): boolean;
  /**
   * Fields that are not meant to come back as they were, with all that is in them.
   * @example { ignore: ['status.ready'] }
   */
  ignore?: readonly string[];
}

/** The fields of one version that another did not carry, and that annotations therefore keep. */
export interface RoundTripLoss {
  from: string;
  through: string;
  /** @example ['spec.backup.retention', 'spec.users[*].role'] */
  fields: string[];
}

async function loadFastCheck(): Promise<Source['fc']> {
  try {
    return await import('fast-check');
  } catch (cause) {
    throw new ConfigError('checkRoundTrips needs the package fast-check; add it to your devDependencies', { cause });
  }
}

function checkValues({ runs = 1, seed = 1, values = {}, ignore = [] }: RoundTripOptions): void {
  const refusal = (problem: string) => new ConfigError(`checkRoundTrips: ${problem}`, { id: 'invalid-option' });
  if (!Number.isInteger(runs) || runs < 1) throw refusal('runs must be a whole number, of 1 or more');
  if (!Number.isInteger(seed)) throw refusal('seed must be a whole number');
  if (!isList(ignore)) throw refusal('ignore must be a list of paths');
  for (const [path, list] of Object.entries(values))
    if (!isList(list) || !list.length) throw refusal(`the values of ${path} must be a list of one or more`);
}

function objectsOf(source: Source, { kind, from }: Trip) {
  const properties = omit(asObject(from.schema.properties), ['apiVersion', 'kind', 'metadata']);
  const metadata = { name: 'example', ...(kind.namespaced && { namespace: 'default' }) };
  return valuesOf(source, { ...from.schema, properties }).map((content) => {
    const object = { apiVersion: `${kind.group}/${from.name}`, kind: kind.kind, metadata, ...asObject(content) };
    // This fills in the defaults.
    return kind.convert(object, from.name) as WireObject;
  });
}

async function checkTrip(source: Source, trip: Trip, options: RoundTripOptions): Promise<void> {
  const { fc } = source;
  const { kind, from, through } = trip;
  const { seed = 1, runs = 200, accept = () => true } = options;
  // Shrinking goes on from each object that fails, so the last is the smallest.
  let smallest: (Fault & { object: WireObject }) | undefined;
  const property = fc.property(objectsOf(source, trip), async (object) => {
    if (!accept(structuredClone(object)) || (await problemsIn(kind, from.name, object)).length)
      throw new fc.PreconditionFailure();
    const found = await findFault(trip, object);
    if (found) smallest = { ...found, object };
    return !found;
  });
  try {
    return await fc.assert(property, { seed, numRuns: runs });
  } catch (cause) {
    const reason = `too few random objects of ${from.name} are valid and accepted; give values, or check accept`;
    if (!smallest) throw new ConfigError(`checkRoundTrips: ${reason}`, { cause });
  }
  const { fault, cause, object } = smallest;
  const heading = `${kind.kind} from ${from.name} through ${through.name}: ${fault}`;
  throw new PerkindError(`${heading}\nThe smallest object found, with seed ${seed}:\n${stringifyJson(object, 2)}`, {
    id: 'conversion-failed',
    cause,
  });
}

/**
 * Takes random objects from each version to the storage version and back, and the other way round. It needs no cluster.
 * Throws with the smallest object for which a conversion function is at fault.
 * @example await checkRoundTrips(Database);
 */
export async function checkRoundTrips(kind: CustomKind, options: RoundTripOptions = {}): Promise<RoundTripLoss[]> {
  checkOptions('checkRoundTrips', options, { seed: true, runs: true, values: true, accept: true, ignore: true });
  checkValues(withoutUndefined(options));
  const versions = versionsOf(dig(kind, 'crd'));
  const storage = versions.find((version) => version.storage);
  if (!storage) throw new ConfigError('checkRoundTrips takes a kind from defineKind');

  const source: Source = { fc: await loadFastCheck(), chosenFor: (place) => getOwn(options.values, place) };
  const isIgnored = (place: string) =>
    (options.ignore ?? []).some(
      (path) => place === path || place.startsWith(`${path}.`) || place.startsWith(`${path}[`),
    );
  const pairs = versions
    .filter((version) => version !== storage)
    .flatMap((version) => [
      { from: version, through: storage },
      { from: storage, through: version },
    ]);
  const losses: RoundTripLoss[] = [];
  for (const { from, through } of pairs) {
    const lost = new Set<string>();
    await checkTrip(source, { kind, from, through, isIgnored, onLost: (place) => lost.add(place) }, options);
    losses.push({ from: from.name, through: through.name, fields: [...lost].sort() });
  }
  return losses;
}
