import { toPlain } from '../util/plain.ts';
import { hideMistypedKeys } from '../util/secret-keys.ts';
import { ValidationError } from '../util/errors.ts';
import { isList, isObject, type JsonObject } from '../util/json.ts';
import type { KubernetesObject } from '../util/object.ts';
import { formatPath, type Target } from '../util/text.ts';
import { readTarget } from './objects.ts';

/** An object, or lists of them to any depth. What `condition && object` leaves behind is passed over. */
export type NestedObjects =
  KubernetesObject | { kind?: string; metadata?: object } | false | null | 0 | '' | readonly NestedObjects[];

const UNDEFINED =
  'is undefined. Is a "return" missing? To leave an object out, give false or null: condition ? object : null';

/**
 * The objects in nested lists, each with its place, such as `objects[2][0]`. `undefined` is refused: it is what a
 * forgotten `return` gives, and an application deletes the objects that it no longer finds.
 */
export function flattenObjects(
  nested: unknown,
  name: string,
  toError: (cause: string) => Error,
): { object: JsonObject; place: string }[] {
  function visit(value: unknown, place: string, around: unknown[]): { object: JsonObject; place: string }[] {
    const refusal = (cause: string) => toError(`${place} ${cause}`);
    if (value === undefined) throw refusal(UNDEFINED);
    if (value === false || value === null || value === 0 || value === '') return [];
    if (around.includes(value)) throw refusal('is a list that holds itself');
    if (isList(value))
      return Array.from(value, (item, index) => visit(item, `${place}[${index}]`, [...around, value])).flat();
    if (value instanceof Promise) throw refusal('is a promise; await it');
    if (typeof value === 'function') throw refusal('is a function; call it');
    if (!isObject(value)) throw refusal(`is a ${typeof value}, where an object or a list is expected`);
    if (Symbol.iterator in value) throw refusal('is no plain list; spread it into one: [...items]');
    return [{ object: value, place }];
  }
  return visit(nested, name, []);
}

/** A copy that is plain JSON. What JSON cannot say is an error. */
export function plainCopy(object: JsonObject, target: Target = readTarget(object)): JsonObject {
  const { plain, problems } = toPlain(object);
  if (!problems.length) return plain;
  const kind = { group: '', kind: target.kind };
  throw new ValidationError(
    target,
    problems.map(({ path, message }) => ({ path: formatPath(hideMistypedKeys(kind, path)), message })),
  );
}
