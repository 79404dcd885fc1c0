// A CRD has a tagged union as one object, with rules that say which fields go with which tag. This writes those, and reads them back.
import { asList, asObject, dig, mapValues, omit, type JsonObject } from '../../util/json.ts';
import { editObjects, requiredFields } from './structural-schema.ts';

/** The rules, from a field's name in CEL and `tagIsOneOf`. The patterns below read them, and must change with them. */
export const requiredWhen = (field: string, selection: string): string => `has(self.${field}) || !(${selection})`;
export const allowedWhen = (field: string, selection: string): string => `!has(self.${field}) || ${selection}`;
/** `in` with a list would cost several times as much. */
export const tagIsOneOf = (tag: string, values: readonly unknown[]): string =>
  values.map((value) => `self.${tag} == ${JSON.stringify(value)}`).join(' || ');

const REQUIRED_WHEN = /^has\(self\.(\w+)\) \|\| !\((self\.(\w+) == .+)\)$/;
const ALLOWED_WHEN = /^!has\(self\.(\w+)\) \|\| (self\.(\w+) == .+)$/;
const COMPARED_VALUE = / == ("(?:[^"\\]|\\.)*"|[^ ]+)/g;
const CEL_ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };

export interface Variant {
  tag: string;
  value: unknown;
  /** Of an object that has this value in its tag. */
  schema: JsonObject;
}

interface PresenceRule {
  field: string;
  tag: string;
  values: unknown[];
}

const fieldName = (inCel: string) => inCel.replaceAll(/__([a-z]+)__/g, (_, word: string) => CEL_ESCAPES[word] ?? word);

function presenceRules(schema: JsonObject, form: RegExp): PresenceRule[] {
  return asList(schema['x-kubernetes-validations']).flatMap((rule) => {
    const [, field, selection, tag] = form.exec(String(dig(rule, 'rule'))) ?? [];
    if (!field || !selection || !tag) return [];
    try {
      const values = Array.from(selection.matchAll(COMPARED_VALUE), ([, value = '']): unknown => JSON.parse(value));
      return tagIsOneOf(tag, values) === selection ? { field: fieldName(field), tag: fieldName(tag), values } : [];
    } catch {
      // The author's own rule, in more of CEL than JSON has.
      return [];
    }
  });
}

function readVariants(schema: JsonObject): Variant[] {
  const [requiring, allowing] = [presenceRules(schema, REQUIRED_WHEN), presenceRules(schema, ALLOWED_WHEN)];
  // What rules cannot say of a choice is under anyOf, where the tag comes first.
  const choices = asList(schema.anyOf).map(asObject);
  const tag = Object.keys(asObject(choices[0]?.properties))[0] ?? [...requiring, ...allowing][0]?.tag;
  if (tag === undefined || !requiredFields(schema).includes(tag)) return [];

  return asList(dig(schema, 'properties', tag, 'enum')).map((value) => {
    const choice = choices.find((one) => asList(dig(one, 'properties', tag, 'enum')).includes(value)) ?? {};
    const fieldsWhere = (rules: PresenceRule[], isListed: boolean) =>
      rules.filter((rule) => rule.tag === tag && rule.values.includes(value) === isListed).map(({ field }) => field);
    const forbidden = asList(dig(choice, 'not', 'anyOf')).flatMap((one) => requiredFields(asObject(one)));
    const allowed = omit(asObject(schema.properties), [...forbidden, ...fieldsWhere(allowing, false)]);
    const properties = mapValues(allowed, (field, name) => ({
      ...asObject(field),
      ...(name === tag ? { enum: [value] } : asObject(dig(choice, 'properties', name))),
    }));
    const required = [...requiredFields(schema), ...requiredFields(choice), ...fieldsWhere(requiring, true)];
    return { tag, value, schema: { type: 'object', properties, required } };
  });
}

const known = new WeakMap<JsonObject, Variant[]>();

/** None if it is no tagged union. */
export function variantsOf(schema: JsonObject): Variant[] {
  const variants = known.get(schema) ?? readVariants(schema);
  known.set(schema, variants);
  return variants;
}

/** How many fields are present though their union's tag forbids them, or missing though it requires them. */
export function countMixedUnions(value: JsonObject, root: JsonObject): number {
  let count = 0;
  editObjects(value, root, (object, schema) => {
    const variant = variantsOf(schema).find((one) => object[one.tag] === one.value)?.schema;
    if (!variant) return;
    const isWrong = (name: string) =>
      Object.hasOwn(object, name) ? !dig(variant, 'properties', name) : requiredFields(variant).includes(name);
    count += Object.keys(asObject(schema.properties)).filter(isWrong).length;
  });
  return count;
}
