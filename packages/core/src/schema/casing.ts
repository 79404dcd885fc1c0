import { assertDescriptor } from '../util/descriptor.ts';
import { ValidationError } from '../util/errors.ts';
import { asText, dig, isList, isObject, setOwn, type JsonObject } from '../util/json.ts';
import { formatPath, type FieldPath } from '../util/text.ts';
import type { Casing, Kind } from './kind.ts';
import { childNode, nodeFor, resolveNode, rootNode, snakeFieldName, type Schema, type SchemaNode } from './node.ts';

interface Field {
  wire: string;
  snake: string;
  node: SchemaNode;
}

const fieldsByNode = new WeakMap<SchemaNode, Map<string, Field>>();

/** A node's fields under both of their spellings. */
function fieldsByName(schema: Schema, node: SchemaNode): Map<string, Field> {
  let fields = fieldsByNode.get(node);
  if (!fields) {
    fields = new Map();
    for (const [wire, child] of Object.entries(node.properties ?? {})) {
      const field = { wire, snake: snakeFieldName(node, wire), node: resolveNode(schema, child) };
      fields.set(wire, field).set(field.snake, field);
    }
    fieldsByNode.set(node, fields);
  }
  return fields;
}

/** Gains its path on the way out of the recursion, so that a conversion that succeeds pays for none. */
class BothSpellings extends Error {
  path: (string | number)[] = [];
}

function convert(schema: Schema, given: SchemaNode | undefined, value: unknown, to: Casing): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  const node = nodeFor(schema, given, value);
  let step: string | number = 0;
  try {
    if (isList(value)) {
      const items = [];
      for (; step < value.length; step++) items.push(convert(schema, node.items, value[step], to));
      return items;
    }
    const source = value as JsonObject;
    const fields = node.properties && fieldsByName(schema, node);
    const converted: JsonObject = {};
    for (step of Object.keys(source)) {
      const field = fields?.get(step);
      let name = field ? field[to] : step;
      if (name !== step && Object.hasOwn(source, name)) {
        if (to === 'wire') throw new BothSpellings(`is also given as "${name}"; keep one of the two`);
        // A stored free-form key has taken this snake name. Neither may be lost.
        name = step;
      }
      setOwn(converted, name, convert(schema, field ? field.node : node.values, source[step], to));
    }
    return converted;
  } catch (error) {
    if (error instanceof BothSpellings) error.path.unshift(step);
    throw error;
  }
}

function convertObject(kind: Kind, object: object, to: Casing): JsonObject {
  assertDescriptor(kind);
  if (!isObject(object)) throw new ValidationError({ kind: kind.kind }, [{ path: '', message: 'expected an object' }]);
  try {
    return convert(kind.schema, rootNode(kind.schema), object, to) as JsonObject;
  } catch (error) {
    if (!(error instanceof BothSpellings)) throw error;
    const target = { kind: kind.kind, name: asText(dig(object, 'metadata', 'name')) };
    throw new ValidationError(target, [{ path: formatPath(error.path), message: error.message }]);
  }
}

/** A copy of `object` with the kind's field names in snake_case. Map keys and free-form values stay as they are. */
export const toSnake = (kind: Kind, object: object): Record<string, unknown> => convertObject(kind, object, 'snake');

/** A copy of `object` with wire names. Each field may be in either spelling, but not in both. */
export const toWire = (kind: Kind, object: object): Record<string, unknown> => convertObject(kind, object, 'wire');

/** A wire object as the holder of this descriptor wants to see it. */
export const toKindCasing = (kind: Kind, object: JsonObject): JsonObject =>
  kind.casing === 'snake' ? toSnake(kind, object) : object;

/** A path of wire names, spelt as the holder of this descriptor writes it. */
export function pathToKindCasing(kind: Kind, path: FieldPath): FieldPath {
  if (kind.casing === 'wire') return path;
  let at: SchemaNode | undefined = rootNode(kind.schema);
  return path.map((step) => {
    const node = nodeFor(kind.schema, at, typeof step === 'number' ? [] : {});
    at = typeof step === 'number' ? node.items : childNode(node, step);
    return typeof step === 'number' ? step : snakeFieldName(node, step);
  });
}
