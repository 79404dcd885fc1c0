import type { JsonPatchOperation, Kind } from '../../../index.ts';
import { ValidationError } from '../../../util/errors.ts';
import { asText, dig, getOwn, isList, isObject, type JsonObject } from '../../../util/json.ts';
import { toPlain } from '../../../util/plain.ts';
import { formatPath } from '../../../util/text.ts';
import { inKindCasing, inWireNames } from './casing.ts';

/** A copy of a value at a path of the object. Throws unless JSON can hold it. */
function plainCopy<Value>(kind: Kind, object: JsonObject, at: string[], value: Value): Value {
  const { plain, problems } = toPlain({ value });
  if (!problems.length) return plain.value as Value;
  throw new ValidationError(
    { kind: kind.kind, name: asText(dig(object, 'metadata', 'name')) },
    problems.map(({ path, message }) => ({ path: formatPath([...at, ...path.slice(1)]), message })),
  );
}

/** What was parsed needs no check, and this is several times quicker than `structuredClone`. */
function copyParsed<Value>(value: Value): Value {
  if (isList(value)) return value.map(copyParsed) as Value;
  if (!isObject(value)) return value;
  const copy: JsonObject = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyParsed(copy[key]);
  return copy as Value;
}

const isRecord = (value: unknown): value is JsonObject =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

/** Unlike in `sameJson`, a Date or a Map does not pass for an empty object. */
function isUnchanged(before: unknown, after: unknown): boolean {
  if (before === after) return true;
  if (isList(before))
    return isList(after) && before.length === after.length && before.every((item, at) => isUnchanged(item, after[at]));
  if (!isObject(before) || !isRecord(after)) return false;
  let count = 0;
  for (const key in before) {
    if (!isUnchanged(before[key], after[key])) return false;
    count++;
  }
  return count === Object.keys(after).length;
}

interface Change {
  op: 'add' | 'remove' | 'replace';
  path: string[];
  value?: unknown;
}

/** A list is replaced as a whole, as a search for the shortest edit takes minutes in a long one. */
function findChanges(before: JsonObject, after: JsonObject, at: string[] = []): Change[] {
  const changes: Change[] = [];
  for (const key of Object.keys(before)) {
    const [was, value] = [before[key], getOwn(after, key)];
    if (value === undefined) changes.push({ op: 'remove', path: [...at, key] });
    else if (isObject(was) && isRecord(value))
      for (const one of findChanges(was, value, [...at, key])) changes.push(one);
    else if (!isUnchanged(was, value)) changes.push({ op: 'replace', path: [...at, key], value });
  }
  for (const key of Object.keys(after))
    if (!Object.hasOwn(before, key) && after[key] !== undefined)
      changes.push({ op: 'add', path: [...at, key], value: after[key] });
  return changes;
}

const toPointer = (path: string[]): string =>
  path.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** The fields that `Unvalidated` promises, and this object lacks. */
function missingParts({ schema }: Kind, object: JsonObject): string[] {
  const hasSpec = schema.definitions[schema.root]?.properties?.spec !== undefined;
  return (hasSpec ? ['metadata', 'spec'] : ['metadata']).filter((name) => object[name] === undefined);
}

/** The copy that `mutate` changes. */
export function draftOf(kind: Kind, object: JsonObject): JsonObject {
  const draft = kind.casing === 'snake' ? inKindCasing(kind, object) : copyParsed(object);
  for (const name of missingParts(kind, object)) draft[name] = {};
  return draft;
}

/** The JSON patch from an object to its changed draft. Only what has changed is checked to be JSON. */
export function patchFor(kind: Kind, object: JsonObject, draft: JsonObject): JsonPatchOperation[] {
  const changed = kind.casing === 'snake' ? inWireNames(kind, plainCopy(kind, object, [], draft)) : { ...draft };
  for (const name of missingParts(kind, object))
    if (isUnchanged({}, plainCopy(kind, object, [name], changed[name] ?? {}))) delete changed[name];
  // Both sides are renamed alike, so that a free-form key which looks like a snake name is no change.
  return findChanges(inWireNames(kind, object), changed).map(({ op, path, value }) =>
    op === 'remove'
      ? { op, path: toPointer(path) }
      : { op, path: toPointer(path), value: plainCopy(kind, object, path, value) },
  );
}
