import type { Kind } from '@perkind/core';
import { getOwn, isList, isObject, type JsonObject } from '@perkind/core/json';
import { nodeFor, resolveNode, rootNode, snakeFieldName, type FieldPath, type SchemaNode } from '@perkind/core/spec';
import { printKey, printScalar, wrap, type Code } from './literals.ts';

/** Any value, with no type to satisfy. */
export function plainLiteral(value: unknown): Code {
  if (isList(value)) return { open: '[', items: value.map(plainLiteral), close: ']' };
  if (!isObject(value)) return printScalar(value);
  const items = Object.entries(value).map(([key, inner]) => wrap(`${printKey(key)}: `, plainLiteral(inner)));
  return { open: '{', items, close: '}' };
}

function hasType({ type, format }: SchemaNode, value: unknown): boolean {
  if (type === undefined) return true;
  if (type === 'object') return isObject(value);
  if (type === 'array') return isList(value);
  if (type === 'int-or-string' || type === 'quantity') return typeof value === 'string' || typeof value === 'number';
  if (type === 'integer') return typeof value === 'number' || (typeof value === 'bigint' && format !== 'int32');
  return typeof value === type;
}

/** Why the generated type would refuse a value. It never quotes the value, which may be a secret. */
function findMismatch(node: SchemaNode, value: unknown): string | undefined {
  if (!hasType(node, value)) return `is not of type ${node.type}`;
  if (node.enum?.length && typeof value !== 'object' && !node.enum.includes(value))
    return 'is none of its allowed values';
  const missing = isObject(value) ? node.required?.find((name) => !Object.hasOwn(value, name)) : undefined;
  return missing && `lacks ${missing}`;
}

/**
 * A wire object as a literal in the kind's casing. Nothing is dropped or corrected: what the types would refuse gets a
 * cast, and `onMismatch` hears of it unless it is only a null.
 */
export function typedLiteral(
  kind: Kind,
  object: JsonObject,
  onMismatch: (path: FieldPath, cause: string) => void,
): Code {
  function field(node: SchemaNode, key: string, value: unknown, path: FieldPath): Code {
    const declared = getOwn(node.properties, key);
    const name = printKey(kind.casing === 'snake' ? snakeFieldName(node, key) : key);
    const isKnown = declared ?? node.values ?? node.open ?? !Object.keys(node.properties ?? {}).length;
    if (isKnown) return wrap(`${name}: `, visit(declared ?? node.values, value, path));
    onMismatch(path, 'is not in the schema');
    return { open: '...({', items: [wrap(`${name}: `, plainLiteral(value))], close: '} as object)' };
  }

  function fields(node: SchemaNode, value: JsonObject, path: FieldPath): Code {
    const items = Object.entries(value).map(([key, inner]) => field(node, key, inner, [...path, key]));
    return { open: '{', items, close: '}' };
  }

  function content(node: SchemaNode, value: unknown, path: FieldPath): Code {
    if (isObject(value)) return fields(node, value, path);
    if (!isList(value)) return printScalar(value);
    return { open: '[', items: value.map((item, index) => visit(node.items, item, [...path, index])), close: ']' };
  }

  function visit(given: SchemaNode | undefined, value: unknown, path: FieldPath): Code {
    const { type, union, nullable } = resolveNode(kind.schema, given);
    if (value === null) return given?.nullable || nullable || !(type ?? union) ? 'null' : 'null as never';
    const node = nodeFor(kind.schema, given, value);
    const mismatch = union && !node.type ? 'has none of its allowed types' : findMismatch(node, value);
    if (!mismatch) return content(node, value, path);
    onMismatch(path, mismatch);
    return wrap('', content(node, value, path), ' as never');
  }

  // `define` fills in apiVersion and kind, and no type requires a status.
  const root = rootNode(kind.schema);
  const required = root.required?.filter((name) => !['apiVersion', 'kind', 'status'].includes(name));
  return visit({ ...root, required }, object, []);
}
