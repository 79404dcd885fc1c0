import { asList, dig, getOwn, withoutUndefined } from '../../../util/json.ts';
import { didYouMean } from '../../../util/text.ts';
import { refuse, rulesOf, withRules, type CrdSchema, type JsonSchema, type Place } from './crd-schema.ts';

const COPIED = [
  'title',
  'description',
  'default',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
  'x-kubernetes-preserve-unknown-fields',
  'x-perkind-immutable',
];

/** The keywords that are about a field as a whole, whatever its type. */
export const ANNOTATIONS = [...COPIED, 'deprecated', 'examples', 'x-kubernetes-validations'];

const isScalar = (schema: CrdSchema) =>
  schema['x-kubernetes-int-or-string'] === true ||
  ['string', 'integer', 'number', 'boolean'].includes(schema.type ?? '');

function checkListKeys({ items, 'x-kubernetes-list-map-keys': keys = [] }: CrdSchema, place: Place): void {
  if (!items?.properties || items.nullable) refuse(place, 'only a list of objects can have keys');
  const { properties, required } = items;
  for (const key of keys) {
    const field = getOwn(properties, key);
    if (!field) refuse(place, `its items have no field "${key}"${didYouMean(key, Object.keys(properties))}`);
    if (!isScalar(field) || field.nullable)
      refuse(place, `the key "${key}" must be a string, a number or a boolean, and never null`);
    if (!required?.includes(key) && field.default === undefined)
      refuse(place, `the key "${key}" is optional; make it required, or give it a default`);
  }
}

export function annotate(shape: CrdSchema, json: JsonSchema, place: Place): CrdSchema {
  const unknown = Object.keys(json).find((name) => name.startsWith('x-kubernetes-') && !ANNOTATIONS.includes(name));
  if (unknown) refuse(place, `"${unknown}" cannot be set${didYouMean(unknown, ANNOTATIONS)}`);
  // ArkType puts our refusal in the place of a default that it cannot write.
  if (dig(json.default, 'x-perkind-refused')) refuse(place, 'its default is not JSON; give one that is');
  if (json.default === null) refuse(place, 'the server ignores a default of null; make the field optional');

  const schema: CrdSchema = { ...shape };
  // The copy of a default has no `undefined`, and is not shared with the user's code.
  for (const name of COPIED) if (json[name] !== undefined) schema[name] = JSON.parse(JSON.stringify(json[name]));
  if (schema['x-kubernetes-list-map-keys'] && !shape['x-kubernetes-list-map-keys']) checkListKeys(schema, place);

  // Kubernetes marks a deprecated field only in prose.
  const description = json.deprecated ? `Deprecated. ${schema.description ?? ''}`.trim() : schema.description;
  const example = asList(json.examples)[0] ?? schema.example;
  return withRules(withoutUndefined({ ...schema, description, example }), rulesOf(json));
}
