// What the API server does with a structural schema, and does not do for a conversion.
import {
  asList,
  asObject,
  dig,
  getOwn,
  isList,
  isObject,
  mapValues,
  setOwn,
  type JsonObject,
} from '../../util/json.ts';
import { formatPath } from '../../util/text.ts';

export interface CrdVersion {
  name: string;
  served: boolean;
  storage: boolean;
  schema: JsonObject;
}

const FREE_FORM: JsonObject = { 'x-kubernetes-preserve-unknown-fields': true, nullable: true };

/** Undefined if the schema has no such field. */
export function fieldSchema(schema: JsonObject, name: string): JsonObject | undefined {
  const declared = dig(schema, 'properties', name) ?? schema.additionalProperties;
  if (isObject(declared)) return declared;
  const isImplied = schema['x-kubernetes-embedded-resource'] && ['apiVersion', 'kind', 'metadata'].includes(name);
  return declared || isImplied || schema['x-kubernetes-preserve-unknown-fields'] ? FREE_FORM : undefined;
}

export const itemSchema = (schema: JsonObject): JsonObject => (isObject(schema.items) ? schema.items : FREE_FORM);

export const listKeys = (schema: JsonObject): string[] => asList(schema['x-kubernetes-list-map-keys']).map(String);

export const requiredFields = (schema: JsonObject): string[] => asList(schema.required).map(String);

type Edit = (object: JsonObject, schema: JsonObject) => void;

/** A copy in which `edit` has seen each object, the outermost first. */
export function editObjects<Value>(value: Value, schema: JsonObject, edit: Edit): Value {
  if (isList(value)) return value.map((item) => editObjects(item, itemSchema(schema), edit)) as Value;
  if (!isObject(value)) return value;
  const copy: JsonObject = { ...value };
  edit(copy, schema);
  return mapValues(copy, (inner, name) => editObjects(inner, fieldSchema(schema, name) ?? FREE_FORM, edit)) as Value;
}

/** Without unknown fields, and without nulls that are not allowed. */
export const pruned = (value: JsonObject, root: JsonObject): JsonObject =>
  editObjects(value, root, (object, schema) => {
    for (const [name, inner] of Object.entries(object)) {
      const field = fieldSchema(schema, name);
      if (!field || (inner === null && !field.nullable)) delete object[name];
    }
  });

function fillDefaults(object: JsonObject, schema: JsonObject): void {
  for (const [name, field] of Object.entries(asObject(schema.properties))) {
    const fallback = dig(field, 'default');
    if (fallback !== undefined && !Object.hasOwn(object, name)) setOwn(object, name, fallback);
  }
}

export const withDefaults = (value: JsonObject, root: JsonObject): JsonObject => editObjects(value, root, fillDefaults);

const EMPTY_VALUES: JsonObject = { object: {}, array: [], integer: 0, number: 0, boolean: false };

/** With its defaults, and with an empty value for each required field that is still missing. */
export const withRequired = (value: JsonObject, root: JsonObject): JsonObject =>
  editObjects(value, root, (object, schema) => {
    fillDefaults(object, schema);
    for (const name of requiredFields(schema).filter((name) => !Object.hasOwn(object, name))) {
      const { type, enum: choices } = fieldSchema(schema, name) ?? {};
      setOwn(object, name, asList(choices)[0] ?? getOwn(EMPTY_VALUES, String(type)) ?? '');
    }
  });

export function countMissingFields(value: JsonObject, root: JsonObject): number {
  let missing = 0;
  editObjects(withDefaults(value, root), root, (object, schema) => {
    missing += requiredFields(schema).filter((name) => !Object.hasOwn(object, name)).length;
  });
  return missing;
}

/** Whether the value, and all in it, has the types and the fields of the schema. */
export function hasShapeOf(value: unknown, schema: JsonObject | undefined): boolean {
  if (!schema) return false;
  if (value === null) return schema.nullable === true;
  const mayBe = (type: string) => schema.type === type || (!schema.type && !schema['x-kubernetes-int-or-string']);
  if (isList(value)) return mayBe('array') && value.every((item) => hasShapeOf(item, itemSchema(schema)));
  if (isObject(value))
    return (
      mayBe('object') && Object.entries(value).every(([name, inner]) => hasShapeOf(inner, fieldSchema(schema, name)))
    );
  const isInteger = typeof value === 'bigint' || Number.isInteger(value);
  if (schema['x-kubernetes-int-or-string']) return isInteger || typeof value === 'string';
  return isInteger ? mayBe('integer') || mayBe('number') : mayBe(typeof value);
}

/** `spec.users[*].role`: a place in a schema. An item's key is a value, and so is not shown. */
export const describePlace = (path: readonly unknown[]): string =>
  formatPath(path.map((step) => (typeof step === 'string' ? step : -1))).replaceAll('[-1]', '[*]');

/** The entries of a CRD's `spec.versions`. */
export const versionsOf = (crd: unknown): CrdVersion[] =>
  asList(dig(crd, 'spec', 'versions')).map((entry) => ({
    name: String(dig(entry, 'name')),
    served: dig(entry, 'served') === true,
    storage: dig(entry, 'storage') === true,
    schema: asObject(dig(entry, 'schema', 'openAPIV3Schema')),
  }));
