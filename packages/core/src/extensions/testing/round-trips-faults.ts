// What may be wrong with a version's functions. They are judged without the annotations, which would hide it.
import type { CustomKind } from '../../crd.ts';
import { validate, type Problem, type WireObject } from '../../index.ts';
import { describeProblem } from '../../util/errors.ts';
import { dig, getOwn, isList, isObject, sameJson, type JsonObject } from '../../util/json.ts';
import { errorMessage, formatPath, parsePath, type FieldPath } from '../../util/text.ts';
import { describePlace, fieldSchema, itemSchema, type CrdVersion } from '../shared/structural-schema.ts';
import { countMixedUnions } from '../shared/tagged-unions.ts';

export interface Trip {
  kind: CustomKind;
  from: CrdVersion;
  through: CrdVersion;
  isIgnored(place: string): boolean;
  /** Told of each place that only the annotations bring back. */
  onLost(place: string): void;
}

export interface Fault {
  fault: string;
  /** What a function threw. */
  cause?: unknown;
}

interface Mismatch {
  path: FieldPath;
  before: unknown;
  after: unknown;
}

/** The outermost places at which two values differ. */
function mismatches(before: unknown, after: unknown, path: FieldPath = []): Mismatch[] {
  if (sameJson(before, after)) return [];
  if (isList(before) && isList(after) && before.length === after.length)
    return before.flatMap((item, index) => mismatches(item, after[index], [...path, index]));
  if (!isObject(before) || !(isObject(after) || (after === undefined && Object.keys(before).length)))
    return [{ path, before, after }];
  const names = new Set([...Object.keys(before), ...Object.keys(after ?? {})]);
  return [...names].flatMap((name) => mismatches(getOwn(before, name), getOwn(after, name), [...path, name]));
}

/** Undefined if the schema has no such place. A map's keys become numbers, as the items of a list have. */
function placeIn(root: JsonObject, path: FieldPath): FieldPath | undefined {
  let schema: JsonObject | undefined = root;
  const place: (string | number)[] = [];
  for (const step of path) {
    place.push(isObject(schema.additionalProperties) ? 0 : step);
    if (typeof step === 'string') schema = fieldSchema(schema, step);
    else schema = schema.type === 'array' ? itemSchema(schema) : undefined;
    if (!schema) return undefined;
  }
  return place;
}

const placeOf = ({ schema }: CrdVersion, path: FieldPath) => describePlace(placeIn(schema, path) ?? path);

const isEmpty = (value: unknown) => value === undefined || sameJson(value, {}) || sameJson(value, []);

const startsWith = (path: FieldPath, start: FieldPath) => start.every((step, index) => step === path[index]);

/** With the status, which `validate` leaves out where it has its own endpoint. */
export const problemsIn = (kind: CustomKind, version: string, object: WireObject): Promise<Problem[]> =>
  validate({ ...kind.at(version), subresources: [] }, object, { strict: false });

/** Whether the other version would take this value as it is, and its parent too. */
function fits(path: FieldPath, problems: Problem[], isMissing: (path: FieldPath) => boolean): boolean {
  return !problems.some((problem) => {
    const at = parsePath(problem.path);
    const isMissingSibling = at.length > 2 && isMissing(at) && startsWith(path, at.slice(0, -1));
    return startsWith(at, path) || startsWith(path, at) || isMissingSibling;
  });
}

const valueAt = (object: unknown, path: FieldPath): unknown =>
  path.reduce((value, step) => (isList(value) ? value[Number(step)] : dig(value, String(step))), object);

async function findFaultOrThrow(trip: Trip, object: WireObject): Promise<string | undefined> {
  const { kind, from, through } = trip;
  const convert = (given: WireObject, { name }: CrdVersion) => kind.convert(given, name) as WireObject;
  const plainly = (given: WireObject, to: CrdVersion) => ({ ...convert(given, to), metadata: object.metadata });

  const there = plainly(object, through);
  const [problem] = await problemsIn(kind, through.name, there);
  if (problem) return `it is not valid in ${through.name}: ${describeProblem(problem)}`;
  if (countMixedUnions(there, through.schema)) return `in ${through.name}, a tagged union has the wrong fields`;

  const back = plainly(there, from);
  const unconverted = await problemsIn(kind, through.name, { ...object, apiVersion: there.apiVersion });
  for (const { path, before } of mismatches(object, back).filter(({ before }) => before !== undefined)) {
    const place = placeOf(from, path);
    trip.onLost(place);
    if (isEmpty(before) || trip.isIgnored(place) || !placeIn(through.schema, path)) continue;
    if (fits(path, unconverted, (at) => valueAt(object, at) === undefined && valueAt(there, at) === undefined))
      return `both versions have ${formatPath(path)}, but it does not come back from ${through.name} as it was`;
  }

  const drift = mismatches(there, plainly(back, through)).find(
    ({ path, before, after }) => !(isEmpty(before) && isEmpty(after)) && !trip.isIgnored(placeOf(through, path)),
  );
  if (drift)
    return `the functions do not undo each other: ${formatPath(drift.path)} of ${through.name} changes on its way to ${from.name} and back`;

  const [lost] = mismatches(object, { ...convert(convert(object, through), from), metadata: object.metadata });
  return (
    lost && `${formatPath(lost.path)} is lost even with the annotations; the functions must depend on the object alone`
  );
}

/** What goes wrong when this object goes through the other version and back, if anything does. */
export async function findFault(trip: Trip, object: WireObject): Promise<Fault | undefined> {
  try {
    const fault = await findFaultOrThrow(trip, object);
    return fault ? { fault } : undefined;
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    return { fault: `${errorMessage(error)}${cause === undefined ? '' : `: ${errorMessage(cause)}`}`, cause };
  }
}
