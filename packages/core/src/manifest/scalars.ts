import { getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { narrowInteger } from '../util/json.ts';

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
/** No longer text is read as a number, which would take time out of all proportion. */
export const LONGEST_NUMBER = 4096;

/** What kubectl makes of an unquoted scalar that looks like a number. Its YAML is neither 1.1 nor 1.2. */
function parseNumber(text: string): number | bigint | undefined {
  if (!/^[-+.\d]/.test(text) || text.length > LONGEST_NUMBER) return undefined;
  if (/^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/.test(text)) return NaN;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) {
    const literal = magnitude.replace(/^0(?=[0-7])/, '0o');
    if (!Number.isFinite(Number(literal))) return undefined;
    return narrowInteger(sign === '-' ? -BigInt(literal) : BigInt(literal));
  }
  // After a leading dot, an underscore may only stand between digits.
  const hasStrayUnderscore = text.startsWith('.') && /(?<!\d)_|_(?!\d)/.test(text);
  const isFloat = FLOAT.test(digits) && Number.isFinite(Number(digits)) && !hasStrayUnderscore;
  return isFloat ? Number(digits) + 0 : undefined;
}

const WORDS = new Map<string, boolean | null>([
  ...'y Y yes Yes YES true True TRUE on On ON'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO false False FALSE off Off OFF'.split(' ').map((word) => [word, false] as const),
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
]);

export type Scalar = string | number | bigint | boolean | null;

/** What kubectl makes of text with neither quotes nor a tag. */
export function resolvePlain(text: string): Scalar {
  const word = text.length > 5 ? undefined : WORDS.get(text);
  return word === undefined ? (parseNumber(text) ?? text) : word;
}

/** `int` for `!!int`. Any tag that is not YAML's own is left as written. */
const tagName = (text: string, { tagStart, tagEnd }: ScalarEvent) =>
  text.slice(tagStart, tagEnd).replace(/^!!(.*)|^!<tag:yaml\.org,2002:(.*)>/, '$1$2');

/** A scalar's value, or undefined if it is not what its tag says. */
export function resolveScalar(text: string, event: ScalarEvent): Scalar | undefined {
  const written = getScalarValue(text, event);
  if (event.tagStart < 0) return event.style === SCALAR_STYLE.PLAIN ? resolvePlain(written) : written;
  const resolved = resolvePlain(written);
  switch (tagName(text, event)) {
    case 'null':
      return resolved === null ? null : undefined;
    case 'bool':
      return typeof resolved === 'boolean' ? resolved : undefined;
    case 'int':
    case 'float':
      return parseNumber(written);
    case 'binary':
      return Buffer.from(written, 'base64').toString();
    default:
      // kubectl ignores any other tag.
      return written;
  }
}

/** Whether a key that reads `<<` asks for a merge. */
export const isMergeKey = (text: string, event: ScalarEvent): boolean =>
  event.tagStart < 0 ? event.style === SCALAR_STYLE.PLAIN : tagName(text, event) === 'merge';
