import type { KindInfo } from '../schema/kind.ts';
import { mapValues } from '../util/json.ts';

/** The parts of an OpenAPI schema that matter here. */
export interface OpenApiSchema {
  $ref?: string;
  description?: string;
  deprecated?: boolean;
  type?: string;
  format?: string;
  nullable?: boolean;
  default?: unknown;
  enum?: unknown[];
  pattern?: string;
  required?: string[];
  properties?: Record<string, OpenApiSchema>;
  additionalProperties?: OpenApiSchema | boolean;
  items?: OpenApiSchema;
  allOf?: OpenApiSchema[];
  anyOf?: OpenApiSchema[];
  oneOf?: OpenApiSchema[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  maxProperties?: number;
  'x-kubernetes-group-version-kind'?: GroupVersionKind[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
  /** Ours: fields listed as required that the server does not insist on. */
  'x-perkind-lenient'?: string[];
}

export interface GroupVersionKind {
  group: string;
  version: string;
  kind: string;
}

export interface Operation {
  'x-kubernetes-group-version-kind'?: GroupVersionKind;
}

/** OpenAPI 3 or Swagger 2.0. */
export interface OpenApiDocument {
  openapi?: string;
  swagger?: string;
  info?: { title?: string; version?: string };
  paths?: Record<string, Record<string, Operation>>;
  components?: { schemas?: Definitions };
  definitions?: Definitions;
}

export type Definitions = Record<string, OpenApiSchema>;

export interface CatalogKind extends KindInfo {
  /** The name of its schema among the definitions. */
  definition: string;
  deprecated?: true;
}

/** Kinds and their normalised schemas, whatever source they came from. A `$ref` is a bare definition name. */
export interface Catalog {
  kinds: CatalogKind[];
  definitions: Definitions;
  /** Kinds that the source serves but has no schema for. */
  undescribed?: string[];
}

export const shortTypeName = (definition: string): string => definition.slice(definition.lastIndexOf('.') + 1);

/** A copy of `schema` with each direct sub-schema mapped. The step is a property's name, and undefined otherwise. */
export function mapChildren(
  schema: OpenApiSchema,
  map: (child: OpenApiSchema, step?: string) => OpenApiSchema,
): OpenApiSchema {
  const { properties, items, additionalProperties: values, oneOf } = schema;
  const copy = { ...schema };
  if (properties) copy.properties = mapValues(properties, map);
  if (items) copy.items = map(items);
  if (typeof values === 'object') copy.additionalProperties = map(values);
  if (oneOf) copy.oneOf = oneOf.map((choice) => map(choice));
  return copy;
}

/** The names of the definitions that the roots need, themselves included, in sorted order. */
export function reachableFrom(definitions: Definitions, roots: Iterable<string>): string[] {
  const reached = new Set(roots);
  function visit({ $ref, properties, items, additionalProperties: values, oneOf }: OpenApiSchema): void {
    if ($ref !== undefined) reached.add($ref);
    if (properties) Object.values(properties).forEach(visit);
    if (items) visit(items);
    if (typeof values === 'object') visit(values);
    oneOf?.forEach(visit);
  }
  for (const name of reached) visit(definitions[name] ?? {});
  return [...reached].sort();
}
