import type { Kind } from '@perkind/core';
import { getOwn } from '@perkind/core/json';
import {
  formatGroupKind,
  reachableFrom,
  type Definitions,
  type OpenApiSchema,
  type SchemaNode,
} from '@perkind/core/spec';
import { isValueStruct } from './required.ts';
import { DEFAULTED_BY_CODE, KINDS_WITH_GENERATION } from './server-defaults.ts';

/** The fields of one of Kubernetes' own definitions that the server always sends. */
export function findAlwaysSent(name: string, schema: OpenApiSchema, node: SchemaNode | undefined): string[] {
  // A zero default on a required field means no `omitempty`. Lists and times have none, and may come back null.
  const isNeverOmitted = (field: string, { default: zero }: OpenApiSchema) =>
    schema.required?.includes(field) && zero !== undefined && typeof zero !== 'object';
  return Object.entries(schema.properties ?? {})
    .filter(
      ([field, fieldSchema]) =>
        isValueStruct(fieldSchema) ||
        isNeverOmitted(field, fieldSchema) ||
        getOwn(node?.properties, field)?.default !== undefined ||
        getOwn(DEFAULTED_BY_CODE, name)?.includes(field),
    )
    .map(([field]) => field);
}

/** The server applies a CRD's defaults on every write and read. */
export const findDefaulted = (schema: OpenApiSchema): string[] =>
  Object.entries(schema.properties ?? {}).flatMap(([field, { default: value }]) =>
    value === undefined ? [] : [field],
  );

/** Keeps the definitions whose stored form differs: those with a filled field, and those that lead to one. */
export function keepDiffering(filled: Map<string, string[]>, definitions: Definitions): Map<string, string[]> {
  const known = Object.fromEntries(Array.from(filled.keys(), (name) => [name, definitions[name] ?? {}]));
  return new Map(
    [...filled].filter(([name]) => reachableFrom(known, [name]).some((inner) => filled.get(inner)?.length)),
  );
}

function hasGeneration(kind: Kind): boolean {
  if (formatGroupKind(kind) !== 'Pod') return kind.custom ?? KINDS_WITH_GENERATION.has(formatGroupKind(kind));
  return Boolean(kind.schema.definitions['io.k8s.api.core.v1.PodStatus']?.properties?.observedGeneration);
}

/** The metadata that every stored object of a kind has. A kind that cannot be watched is a request or a view. */
export function findFilledMetadata(kind: Kind): string[] {
  if (!kind.verbs.includes('watch')) return [];
  return [
    ...['name', 'uid', 'resourceVersion', 'creationTimestamp'],
    ...(kind.namespaced ? ['namespace'] : []),
    ...(hasGeneration(kind) ? ['generation'] : []),
  ];
}
