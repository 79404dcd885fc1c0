// One of a version's two functions, made safe to call.
import type { WireObject } from '../../../index.ts';
import { PerkindError } from '../../../util/errors.ts';
import {
  isObject,
  omit,
  parseJson,
  sameJson,
  sortKeys,
  stringifyJson,
  withoutUndefined,
  type JsonObject,
} from '../../../util/json.ts';
import { describeTarget } from '../../../util/text.ts';
import { pruned, withRequired } from '../../shared/structural-schema.ts';

/** From a whole object to its `{ spec, status }` in another version. */
export type ConversionFunction = (object: never) => unknown;

export interface Version {
  name: string;
  apiVersion: string;
  schema: JsonObject;
}

export interface Direction {
  from: Version;
  to: Version;
  /** `toStorage of v1`. */
  name: string;
  /** Without one, fields are carried by their names. */
  convert: ConversionFunction | undefined;
}

export const contentOf = ({ spec, status }: JsonObject): JsonObject => withoutUndefined({ spec, status });

export const withContent = (object: WireObject, { apiVersion }: Version, content: JsonObject): WireObject => ({
  ...(omit(object, ['spec', 'status']) as WireObject),
  apiVersion,
  ...contentOf(content),
});

/** Its message has no value of the object. Its cause may have. */
export function conversionError(object: WireObject, { from, to }: Direction, reason: string, cause?: unknown) {
  const target = describeTarget({ kind: object.kind, ...object.metadata });
  return new PerkindError(`${target} cannot be converted from ${from.name} to ${to.name}: ${reason}`, {
    id: 'conversion-failed',
    cause,
  });
}

/** What the function returns, as JSON. */
export function callFunction(direction: Direction, object: WireObject): JsonObject {
  const { convert = contentOf, name } = direction;
  let result: unknown;
  try {
    // The server sorts keys, so a function that goes through a map must see them sorted each time.
    result = convert(sortKeys(object) as never);
    if (isObject(result) && !(result instanceof Promise)) return parseJson(stringifyJson(result)) as JsonObject;
  } catch (error) {
    throw conversionError(object, direction, `${name} threw ${error instanceof Error ? error.name : 'a value'}`, error);
  }
  // Its rejection would end the process.
  if (result instanceof Promise) result.catch(() => {});
  throw conversionError(object, direction, `${name} must return { spec, status }, and cannot be async`);
}

/** Server-side apply also converts objects that have only some managers' fields, to see which fields come out. */
function callWithRequired(direction: Direction, object: WireObject): JsonObject {
  try {
    return callFunction(direction, object);
  } catch (error) {
    const completed = withContent(object, direction.from, withRequired(contentOf(object), direction.from.schema));
    if (sameJson(completed, object)) throw error;
    return callFunction(direction, completed);
  }
}

/** The object's spec and status in the other version, as far as that has the fields, and without defaults. */
export function convertContent(direction: Direction, object: WireObject): JsonObject {
  const content = pruned(contentOf(callWithRequired(direction, object)), direction.to.schema);
  // `status: { ready: object.status?.ready }` is not meant to give a status to an object that has none.
  const madeUp = ['spec', 'status'].filter((name) => object[name] === undefined && sameJson(content[name], {}));
  return omit(content, madeUp);
}
