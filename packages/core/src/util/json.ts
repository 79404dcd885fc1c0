/** Plain data, as the server sends it. Integers past 2^53 are bigints. */
export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asList = (value: unknown): unknown[] => (isList(value) ? value : []);
export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Reads a key that users chose, so that `constructor` and `__proto__` are keys like any other. */
export const getOwn = <Value>(object: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

export function setOwn(object: JsonObject, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues<From, To>(
  object: Record<string, From>,
  map: (value: From, key: string) => To,
): { [k: string]: To } {
  const mapped: Record<string, To> = {};
  for (const key of Object.keys(object)) setOwn(mapped, key, map(object[key] as From, key));
  return mapped;
}

export function omit(object: JsonObject, keys: readonly string[]): JsonObject {
  const kept: JsonObject = {};
  for (const key of Object.keys(object)) if (!keys.includes(key)) setOwn(kept, key, object[key]);
  return kept;
}

export function withoutUndefined<Shape extends object>(object: Shape): Shape {
  const kept: JsonObject = {};
  for (const key of Object.keys(object)) {
    const value = (object as JsonObject)[key];
    if (value !== undefined) setOwn(kept, key, value);
  }
  return kept as Shape;
}

export function dig(value: unknown, ...keys: string[]): unknown {
  let inner = value;
  for (const key of keys) inner = isObject(inner) ? getOwn(inner, key) : undefined;
  return inner;
}

export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], getOwn(b, key)));
}

export function hasNull(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === null;
  for (const key in value) if (hasNull((value as JsonObject)[key])) return true;
  return false;
}

/** A number where that is exact, else the bigint. */
export const narrowInteger = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

// Source text access is in Node 22, but not yet in TypeScript's library.
const exactJson = JSON as unknown as {
  parse(text: string, revive: (key: string, value: unknown, context: { source?: string }) => unknown): unknown;
  rawJSON(text: string): unknown;
};

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;
/** Written out, V8 finds these several times faster than it does `\d{16}`. */
const MANY_DIGITS = new RegExp('\\d'.repeat(16));

export function parseJson(text: string): unknown {
  // A reviver makes parsing several times slower, so only text that may need one gets it.
  if (!MANY_DIGITS.test(text) || !LONG_INTEGER.test(text)) return JSON.parse(text);
  return exactJson.parse(text, (_key, value, { source = '' }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

/** `JSON.stringify` that writes bigints as exact integers. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    // A replacer makes it several times slower, and only a bigint needs one.
    return JSON.stringify(value, undefined, indent);
  } catch {
    const exact = (_key: string, inner: unknown) => (typeof inner === 'bigint' ? exactJson.rawJSON(`${inner}`) : inner);
    return JSON.stringify(value, exact, indent);
  }
}

/** JSON text with some characters written as `\uXXXX`. */
export const escapeCharacters = (json: string, characters: RegExp): string =>
  json.replaceAll(characters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : a > b ? 1 : 0);

/** A copy with the keys in order, at every depth. */
export function sortKeys(value: unknown): unknown {
  if (!isObject(value)) return isList(value) ? value.map(sortKeys) : value;
  const sorted: JsonObject = {};
  for (const key of Object.keys(value).sort()) setOwn(sorted, key, sortKeys(value[key]));
  return sorted;
}
