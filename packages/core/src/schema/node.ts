import { getOwn, isList, isObject } from '../util/json.ts';

/** One place in an object: the OpenAPI schema less its prose, plus snake names. A node with no type takes anything. */
export interface SchemaNode {
  ref?: string;
  type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'quantity';
  /** Alternatives, told apart by whether the value is a list. */
  union?: SchemaNode[];
  properties?: Record<string, SchemaNode>;
  /** Wire name to snake name, where they differ. */
  snake?: Record<string, string>;
  /** Fields that the server insists on. */
  required?: string[];
  /** Takes fields besides its properties. */
  open?: true;
  /** The values of a map. */
  values?: SchemaNode;
  items?: SchemaNode;
  /** The fields that identify an item of this list. None, for a set of scalars. Absent, for a list replaced whole. */
  listKeys?: string[];
  /** Its fields are alternatives: setting one clears the others. */
  retainKeys?: true;
  /** An apply replaces this map whole. Older descriptors do not say so. */
  atomic?: true;
  default?: unknown;
  nullable?: true;
  deprecated?: true;
  enum?: unknown[];
  format?: string;
  pattern?: string;
  /** JSON Schema's keywords for sizes and ranges. */
  bounds?: Record<string, number>;
}

export interface Schema {
  root: string;
  definitions: Record<string, SchemaNode>;
}

const ANYTHING: SchemaNode = {};

/** Follows a reference. */
export const resolveNode = (schema: Schema, node: SchemaNode = ANYTHING): SchemaNode =>
  node.ref === undefined ? node : (getOwn(schema.definitions, node.ref) ?? ANYTHING);

export const rootNode = (schema: Schema): SchemaNode => resolveNode(schema, { ref: schema.root });

/** The node that describes `value`: references followed, and a union's alternative picked. */
export function nodeFor(schema: Schema, node: SchemaNode | undefined, value: unknown): SchemaNode {
  const resolved = resolveNode(schema, node);
  if (!resolved.union) return resolved;
  const type = isList(value) ? 'array' : isObject(value) ? 'object' : typeof value;
  return resolved.union.map((choice) => resolveNode(schema, choice)).find((choice) => choice.type === type) ?? ANYTHING;
}

/** The node under a property or map key. */
export const childNode = (node: SchemaNode, key: string): SchemaNode | undefined =>
  getOwn(node.properties, key) ?? node.values;

export const snakeFieldName = (node: SchemaNode, wireName: string): string => getOwn(node.snake, wireName) ?? wireName;
