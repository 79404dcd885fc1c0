import type { z } from 'zod';
import { dig } from '../../../../util/json.ts';
import { escapeRegExp } from '../../../../util/text.ts';
import { refuse, withPattern, type JsonSchema, type Place } from '../crd-schema.ts';
import { marksOf } from '../marks.ts';
import { REASONS } from '../reasons.ts';

type Check = z.core.$ZodChecks['_zod']['def'];
type FormatCheck = z.core.$ZodCheckStringFormatDef &
  Partial<Record<'prefix' | 'suffix' | 'includes' | 'position' | 'local' | 'precision' | 'fn', unknown>> &
  Partial<Record<'hostname' | 'protocol' | 'normalize', unknown>>;

/** The formats for which Zod checks a pattern and nothing else, with the server's name if that takes all that Zod does. */
const BY_PATTERN = new Map<string, string | undefined>([
  ...['regex', 'lowercase', 'uppercase', 'email', 'time', 'duration', 'emoji', 'e164', 'mac'].map(unnamed),
  ...['nanoid', 'cuid', 'cuid2', 'ulid', 'xid', 'ksuid'].map(unnamed),
  ['guid', 'uuid'],
  ['uuid', 'uuid'],
  ['date', 'date'],
  ['datetime', 'date-time'],
  ['ipv4', 'ipv4'],
  ['cidrv4', 'cidr'],
]);

function unnamed(format: string): [string, undefined] {
  return [format, undefined];
}

/** The formats that Zod checks by code. The server's `byte` would refuse an empty string, and its `uri` take a path. */
const BY_CODE = new Map<string, JsonSchema>([
  ['base64', { pattern: '^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$' }],
  ['base64url', { pattern: '^([A-Za-z0-9_-]{4})*([A-Za-z0-9_-]{2,3})?$' }],
  ['url', { format: 'uri', pattern: '^[A-Za-z][A-Za-z0-9+.-]*:' }],
  ['ipv6', { format: 'ipv6', pattern: ':' }],
  ['cidrv6', { format: 'cidr', pattern: ':' }],
]);

const FLOAT32 = 3.4028234663852886e38;
const NUMBER_FORMATS: Record<z.core.$ZodNumberFormats, JsonSchema> = {
  safeint: { type: 'integer', format: 'int64', minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER },
  int32: { type: 'integer', format: 'int32', minimum: -(2 ** 31), maximum: 2 ** 31 - 1 },
  uint32: { type: 'integer', format: 'int64', minimum: 0, maximum: 2 ** 32 - 1 },
  float32: { minimum: -FLOAT32, maximum: FLOAT32 },
  float64: {},
};

/** Of two bounds, the tighter holds. */
function bounded(json: JsonSchema, bounds: JsonSchema): JsonSchema {
  const result = { ...json };
  for (const [keyword, value] of Object.entries(bounds)) {
    const earlier = json[keyword];
    const tighter = /min/i.test(keyword) ? Math.max : Math.min;
    result[keyword] = typeof earlier === 'number' && typeof value === 'number' ? tighter(earlier, value) : value;
  }
  return result;
}

function withFormat(json: JsonSchema, check: FormatCheck, place: Place): JsonSchema {
  const { format, pattern } = check;
  const literal = (text: unknown) => escapeRegExp(String(text));
  if (format === 'starts_with') return withPattern(json, { source: `^${literal(check.prefix)}`, flags: '' });
  if (format === 'ends_with') return withPattern(json, { source: `${literal(check.suffix)}$`, flags: '' });
  if (format === 'includes') {
    const before = typeof check.position === 'number' ? `[\\s\\S]{${check.position}}` : '';
    return withPattern(json, { source: before + literal(check.includes), flags: '' });
  }
  if (format === 'url' && (check.hostname ?? check.protocol ?? check.normalize))
    refuse(place, 'a CRD cannot say the options of a URL; use z.url().regex(/^https?:/) or the like');

  const byCode = BY_CODE.get(format);
  if (byCode) {
    const { pattern: source = '', ...named } = byCode;
    return withPattern({ ...json, ...named }, { source, flags: '' });
  }
  // Those of z.stringFormat(), such as hostname and hex, have a function that only tests their pattern.
  if (!pattern || !(BY_PATTERN.has(format) || check.fn))
    refuse(place, `the format "${format}" is checked by code, which the server cannot run; use .regex()`);
  const lacksSecondsOrZone = check.local === true || check.precision === -1;
  const name = lacksSecondsOrZone ? undefined : BY_PATTERN.get(format);
  return withPattern({ ...json, ...(name && { format: name }) }, pattern);
}

function applyCheck(json: JsonSchema, check: Check, place: Place): JsonSchema {
  const [min, max] = json.type === 'array' ? ['minItems', 'maxItems'] : ['minLength', 'maxLength'];
  switch (check.check) {
    case 'min_length':
      return bounded(json, { [min]: check.minimum });
    case 'max_length':
      return bounded(json, { [max]: check.maximum });
    case 'length_equals':
      return bounded(json, { [min]: check.length, [max]: check.length });
    case 'greater_than':
      return bounded(json, { [check.inclusive ? 'minimum' : 'exclusiveMinimum']: check.value });
    case 'less_than':
      return bounded(json, { [check.inclusive ? 'maximum' : 'exclusiveMaximum']: check.value });
    case 'multiple_of':
      if (json.multipleOf !== undefined) refuse(place, 'a CRD takes one multipleOf; give their least common multiple');
      return { ...json, multipleOf: Math.abs(Number(check.value)) };
    case 'number_format':
      return bounded(json, NUMBER_FORMATS[check.format]);
    case 'string_format':
      return withFormat(json, check, place);
    case 'overwrite':
      return refuse(place, REASONS.transform);
    default:
      return refuse(place, REASONS.code);
  }
}

/** Those that only annotate, and those of `field`, which says the same to the server in another way. */
const needsNoKeyword = (check: z.core.$ZodCheckDef) =>
  ['describe', 'meta'].includes(check.check) || dig(check, 'params', 'isInCrd') === true;

/** Adds what the schema's checks demand. One that we do not know is an error. */
export function applyChecks(json: JsonSchema, schema: z.core.$ZodType, place: Place): JsonSchema {
  const { def } = schema._zod;
  const added = (def.checks ?? []).map((check) => check._zod.def);
  const { verbatim, checksInVerbatim } = marksOf(schema);
  if (verbatim) {
    if (!added.slice(checksInVerbatim).every(needsNoKeyword)) refuse(place, REASONS.code);
    return json;
  }
  // A format, such as z.email(), is its own first check.
  const all = 'check' in def ? [def as z.core.$ZodCheckDef, ...added] : added;
  return all.reduce(
    (result, check) => (needsNoKeyword(check) ? result : applyCheck(result, check as Check, place)),
    json,
  );
}
