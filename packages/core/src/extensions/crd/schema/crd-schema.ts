import { ConfigError } from '../../../util/errors.ts';
import { mapValues, omit, type JsonObject } from '../../../util/json.ts';
import { formatPath } from '../../../util/text.ts';

export interface CelRule extends JsonObject {
  rule: string;
  message?: string;
}

/** What JSON Schema and a CRD's `openAPIV3Schema` have in common, as far as we look into them. */
interface Keywords<Self> extends JsonObject {
  description?: string;
  format?: string;
  pattern?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  maxLength?: number;
  maxItems?: number;
  maxProperties?: number;
  required?: string[];
  properties?: Record<string, Self>;
  additionalProperties?: Self | boolean;
  items?: Self;
  allOf?: Self[];
  anyOf?: Self[];
  oneOf?: Self[];
  not?: Self;
  'x-kubernetes-validations'?: CelRule[];
  'x-kubernetes-list-map-keys'?: string[];
  /** Ours, until it has become rules. */
  'x-perkind-immutable'?: true;
}

export type Pattern = Pick<RegExp, 'source' | 'flags'>;

/** JSON Schema 2020-12, as a library gives it. */
export interface JsonSchema extends Keywords<JsonSchema> {
  $ref?: string;
  type?: string | string[];
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  propertyNames?: JsonSchema;
  /** Ours: why a CRD cannot say this schema, with the remedy. It is reported where the field's path is known. */
  'x-perkind-refused'?: string;
  /** Ours: patterns with their flags. */
  'x-perkind-patterns'?: Pattern[];
  /** Ours: a part of a CRD that is ready as it is. */
  'x-perkind-verbatim'?: CrdSchema;
}

/** A structural schema. */
export interface CrdSchema extends Keywords<CrdSchema> {
  type?: string;
  nullable?: boolean;
}

/** The keywords that limit a number or the length of a string. */
export const BOUNDS = [
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
];
/** The keywords that limit the size of a list or a map. */
export const SIZES = ['minItems', 'maxItems', 'minProperties', 'maxProperties'];

export const mapValueSchema = ({ additionalProperties: values }: CrdSchema): CrdSchema | undefined =>
  typeof values === 'object' ? values : undefined;

/** A copy with each field, item and map value mapped. The name is a field's. */
export function mapSubschemas(schema: CrdSchema, map: (child: CrdSchema, name?: string) => CrdSchema): CrdSchema {
  const values = mapValueSchema(schema);
  return {
    ...schema,
    ...(schema.properties && { properties: mapValues(schema.properties, map) }),
    ...(schema.items && { items: map(schema.items) }),
    ...(values && { additionalProperties: map(values) }),
  };
}

export const rulesOf = (schema: CrdSchema | JsonSchema): CelRule[] => schema['x-kubernetes-validations'] ?? [];

export const withRules = <Schema extends CrdSchema | JsonSchema>(schema: Schema, rules: CelRule[]): Schema =>
  rules.length ? { ...schema, 'x-kubernetes-validations': [...rulesOf(schema), ...rules] } : schema;

export const withPattern = (json: JsonSchema, { source, flags }: Pattern): JsonSchema => ({
  ...json,
  'x-perkind-patterns': [...(json['x-perkind-patterns'] ?? []), { source, flags }],
});

/** With further schemas that a value must fit. */
export const withChecks = (schema: CrdSchema, checks: CrdSchema[]): CrdSchema =>
  checks.length ? { ...schema, allOf: [...(schema.allOf ?? []), ...checks] } : schema;

export const withoutDescriptions = (schema: CrdSchema): CrdSchema =>
  mapSubschemas(omit(schema, ['description']), withoutDescriptions);

/** Where a schema is, for errors. In the path, `undefined` stands for every item of a list or map. */
export interface Place {
  /** `Database v1` */
  owner: string;
  path: readonly (string | undefined)[];
}

export const inside = ({ owner, path }: Place, name?: string): Place => ({ owner, path: [...path, name] });

export const describePath = (path: Place['path']): string =>
  formatPath(path.map((name) => name ?? '*')).replaceAll('["*"]', '[*]');

export function refuse({ owner, path }: Place, reason: string, cause?: unknown): never {
  throw new ConfigError(`${owner}: ${describePath(path)}: ${reason}`, cause === undefined ? {} : { cause });
}
