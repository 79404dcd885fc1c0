import type { JsonPatchOperation, Kind } from '../../../index.ts';
import { ValidationError } from '../../../util/errors.ts';
import { asText, dig, getOwn, isList, isObject, sameJson, type JsonObject } from '../../../util/json.ts';
import { toPlain } from '../../../util/plain.ts';
import { formatPath } from '../../../util/text.ts';
import { inKindCasing, inWireNames } from './casing.ts';

/** With more, as after a sort, it is shorter to replace the list. */
const MAX_CHANGES_IN_LIST = 20;

type Path = (string | number)[];

/** A copy of a value at a path of the object. Throws unless JSON can hold it. */
function plainCopy<Value>(kind: Kind, object: JsonObject, at: Path, value: Value): Value {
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

/** A Date or a Map must not pass for an empty object. */
const isRecord = (value: unknown): value is JsonObject =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

interface Change {
  op: 'add' | 'remove' | 'replace';
  path: Path;
  value?: unknown;
}

/** A list whose length has changed is replaced as a whole, as a search for the shortest edit takes minutes in a long one. */
function findChanges(object: JsonObject, draft: JsonObject): Change[] {
  const changes: Change[] = [];
  const path: Path = [];

  function compare(key: string | number, before: unknown, after: unknown): void {
    if (before === after) return;
    path.push(key);
    if (isObject(before) && isRecord(after)) compareFields(before, after);
    else if (isList(before) && isList(after) && before.length === after.length) compareItems(before, after);
    else changes.push({ op: 'replace', path: [...path], value: after });
    path.pop();
  }

  function compareItems(before: readonly unknown[], after: readonly unknown[]): void {
    const earlier = changes.length;
    for (let index = 0; index < before.length; index++) compare(index, before[index], after[index] ?? null);
    if (changes.length - earlier > MAX_CHANGES_IN_LIST)
      changes.splice(earlier, Infinity, { op: 'replace', path: [...path], value: after });
  }

  function compareFields(before: JsonObject, after: JsonObject): void {
    for (const key in before) {
      const value = getOwn(after, key);
      if (value === undefined) changes.push({ op: 'remove', path: [...path, key] });
      else compare(key, before[key], value);
    }
    for (const key in after)
      if (!Object.hasOwn(before, key) && after[key] !== undefined)
        changes.push({ op: 'add', path: [...path, key], value: after[key] });
  }

  compareFields(object, draft);
  return changes;
}

const toPointer = (path: Path): string =>
  path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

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
    if (sameJson({}, plainCopy(kind, object, [name], changed[name] ?? {}))) delete changed[name];
  // Both sides are renamed alike, so that a free-form key which looks like a snake name is no change.
  return findChanges(inWireNames(kind, object), changed).map(({ op, path, value }) =>
    op === 'remove'
      ? { op, path: toPointer(path) }
      : { op, path: toPointer(path), value: plainCopy(kind, object, path, value) },
  );
}
