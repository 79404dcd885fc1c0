import { withoutUndefined } from '../../../util/json.ts';
import { refuse, withChecks, withRules, type CrdSchema, type JsonSchema, type Place } from './crd-schema.ts';
import { toRe2 } from './pattern.ts';

/** The server ignores any other format. */
const STRING_FORMATS = new Set([
  ...['bsonobjectid', 'uri', 'email', 'hostname', 'ipv4', 'ipv6', 'cidr', 'mac', 'uuid', 'uuid3', 'uuid4', 'uuid5'],
  ...['isbn', 'isbn10', 'isbn13', 'creditcard', 'ssn', 'hexcolor', 'rgbcolor', 'byte', 'password'],
  ...['date', 'duration', 'date-time', 'k8s-short-name', 'k8s-long-name'],
]);

/** Where there is a format, the server takes a list for a string. No list has this size. */
const NOT_A_LIST = { minItems: 1, maxItems: 0 };

export function stringSchema(json: JsonSchema, place: Place): CrdSchema {
  const { format, minLength, maxLength } = json;
  // In JSON Schema, a pattern is read as with the u flag.
  const plain = json.pattern === undefined ? [] : [{ source: json.pattern, flags: 'u' }];
  const [first, ...others] = [...plain, ...(json['x-perkind-patterns'] ?? [])].flatMap((one) => toRe2(one, place));
  const isKnown = format === undefined || STRING_FORMATS.has(format);
  if (!isKnown && !first) refuse(place, `the server does not know the format "${format}"; use a pattern`);
  const schema = { type: 'string', format: isKnown ? format : undefined, minLength, maxLength, enum: json.enum };
  return withChecks(withoutUndefined({ ...schema, ...first }), schema.format ? [...others, { ...NOT_A_LIST }] : others);
}

const celDouble = (value: number) => (Number.isInteger(value) ? value.toExponential() : String(value));

const LOWER = { keyword: 'minimum', exclusive: 'exclusiveMinimum', operator: '>', inward: Math.ceil, sign: 1 } as const;
const UPPER = {
  keyword: 'maximum',
  exclusive: 'exclusiveMaximum',
  operator: '<',
  inward: Math.floor,
  sign: -1,
} as const;

/** The server cuts a bound down to an integer if the value is one. So only a whole bound can be a keyword. */
function withBound(schema: CrdSchema, json: JsonSchema, side: typeof LOWER | typeof UPPER): CrdSchema {
  const { keyword, exclusive, operator, inward, sign } = side;
  const none = -sign * Infinity;
  const isExclusive = sign * (json[exclusive] ?? none) >= sign * (json[keyword] ?? none);
  const bound = json[isExclusive ? exclusive : keyword];
  if (bound === undefined || bound === none) return schema;
  if (Number.isSafeInteger(bound)) return { ...schema, [keyword]: bound, ...(isExclusive && { [exclusive]: true }) };
  if (schema.type === 'integer' && !Number.isInteger(bound)) return { ...schema, [keyword]: inward(bound) + 0 };
  const comparison = operator + (isExclusive ? '' : '=');
  const rule = `double(self) ${comparison} ${celDouble(bound)}`;
  return withRules(schema, [{ rule, message: `must be ${comparison} ${bound}` }]);
}

/** Beside the 1 of an enum, the server would cut 1.2 down to that. So a whole number is said by bounds. */
export const amongNumbers = (values: unknown[]): CrdSchema => ({
  anyOf: values
    .map(Number)
    .map((value) => (Number.isInteger(value) ? { minimum: value, maximum: value } : { enum: [value] })),
});

export function numberSchema(json: JsonSchema, place: Place): CrdSchema {
  const { multipleOf } = json;
  if (multipleOf !== undefined && !(Number.isSafeInteger(multipleOf) && multipleOf > 0))
    refuse(place, 'the server gets a multipleOf wrong unless it is a whole number; count in a smaller unit');
  const values = json.enum;
  const isInteger = json.type === 'integer' || values?.every(Number.isSafeInteger);
  const format = isInteger && ['int32', 'int64'].includes(json.format ?? '') ? json.format : undefined;
  let schema: CrdSchema = withoutUndefined({ type: isInteger ? 'integer' : 'number', format, multipleOf });
  if (values) schema = isInteger ? { ...schema, enum: values } : withChecks(schema, [amongNumbers(values)]);
  return withBound(withBound(schema, json, LOWER), json, UPPER);
}
