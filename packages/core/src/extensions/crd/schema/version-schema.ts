import type { StandardJsonSchema, VersionOptions } from '../types.ts';
import { withRules, type CrdSchema } from './crd-schema.ts';
import { marksOf } from './marks.ts';

function override({ zodSchema, jsonSchema }: { zodSchema: { _zod: { def: object } }; jsonSchema: CrdSchema }): void {
  const { rules = [], immutable, listKeys, verbatim } = marksOf(zodSchema);
  const unchanged = immutable ? [{ rule: 'self == oldSelf', message: 'is immutable' }] : [];
  Object.assign(jsonSchema, verbatim, withRules(jsonSchema, [...rules, ...unchanged]));
  if (listKeys) Object.assign(jsonSchema, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': listKeys });
}

const read = (schema: StandardJsonSchema): CrdSchema =>
  schema['~standard'].jsonSchema.input({ target: 'openapi-3.0' as never, libraryOptions: { override } });

/** The `openAPIV3Schema` of a version. */
export function versionSchema(_owner: string, { spec, status }: VersionOptions): CrdSchema {
  const header = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  const properties = { ...header, spec: read(spec), ...(status && { status: read(status) }) };
  return { type: 'object', properties, required: ['spec'] };
}
