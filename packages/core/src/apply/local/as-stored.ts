// What the server would store for an object, as far as it can be told without asking.
import type { Kind } from '../../schema/kind.ts';
import { childNode, nodeFor, resolveNode, type SchemaNode } from '../../schema/node.ts';
import { asList, asObject, getOwn, isList, isObject, sameJson, setOwn, type JsonObject } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { canonicalQuantity } from '../ownership/canonical-quantity.ts';
import { type FieldSet } from '../../util/field-sets.ts';
import { memberForItem } from '../ownership/field-set.ts';
import { rewritesBelow, rewritesFor, type Rewrites } from '../ownership/rewrites.ts';
import { defaultsOf, omitsZero } from './defaults.ts';

interface Place {
  node: SchemaNode | undefined;
  /** What is stored here now. */
  stored: unknown;
  /** Defaults that an enclosing type gives. */
  defaults?: unknown;
  owned: FieldSet | undefined;
  rewrites: Rewrites | undefined;
  /** Whether it passes through one of Kubernetes' Go types. Of a custom resource only the metadata does. */
  isTyped: boolean;
}

export const isZero = (value: unknown): boolean => value === false || value === 0 || value === '';

/**
 * `object` with its quantities in canonical form, less the empty values that are not stored, and with the defaults that
 * `live` has too. Others are left out: they would change no action, and differ between versions of Kubernetes.
 * `owned` is what we have applied to `live`.
 */
export function asStored(kind: Kind, object: WireObject, live: WireObject | undefined, owned?: FieldSet): WireObject {
  const { schema } = kind;

  function visit(place: Place, value: unknown): unknown {
    if (value === place.stored) return value;
    const node = nodeFor(schema, place.node, value);
    if (isObject(value)) return visitFields(place, node, value);
    if (isList(value)) return value.map((item, index) => visit(placeOfItem(place, node, item, index), item));
    if (node.type !== 'quantity' || !place.isTyped) return value;
    return canonicalQuantity(value) ?? (typeof value === 'number' ? String(value) : value);
  }

  function placeOfItem(list: Place, node: SchemaNode, item: unknown, index: number): Place {
    const member = node.listKeys && memberForItem(schema, node, item);
    const stored = asList(list.stored);
    const isSame = (other: unknown) => memberForItem(schema, node, other) === member;
    return {
      node: node.items,
      stored: !member || isSame(stored[index]) ? stored[index] : stored.find(isSame),
      defaults: asList(list.defaults)[index],
      owned: member === undefined ? undefined : list.owned?.[member],
      rewrites: list.rewrites?.each,
      isTyped: list.isTyped,
    };
  }

  /** Whether a field of a Go type is dropped for being empty. */
  function isOmitted(definition: string, key: string, field: Place, value: unknown): boolean {
    const { type, values } = resolveNode(schema, field.node);
    if ((type === 'array' && sameJson(value, [])) || (values && sameJson(value, {}))) return true;
    if (!isZero(value) || value === field.stored) return false;
    // We own it and it is absent, so the server has dropped it before.
    if (field.owned && field.stored === undefined) return true;
    return value === field.rewrites?.omits || omitsZero(definition, key) || (value === '' && Boolean(field.defaults));
  }

  function visitFields(place: Place, node: SchemaNode, given: JsonObject): JsonObject {
    const stored = asObject(place.stored);
    const definition = (place.isTyped && place.node?.ref) || '';
    const defaults = { ...defaultsOf(definition, given, stored), ...asObject(place.defaults) };
    const result: JsonObject = {};
    for (const key of Object.keys({ ...given, ...stored })) {
      const child = childNode(node, key);
      const field: Place = {
        node: child,
        stored: getOwn(stored, key),
        defaults: getOwn(defaults, key) ?? getOwn(node.properties, key)?.default,
        owned: place.owned?.[`f:${key}`],
        rewrites: rewritesBelow(place.rewrites, key),
        isTyped: place.isTyped || (given === object && key === 'metadata'),
      };
      const isGoField = place.isTyped && getOwn(node.properties, key) !== undefined;
      let value = getOwn(given, key);
      if (isGoField && (value === null || isOmitted(definition, key, field, value))) value = undefined;
      if (value === undefined && field.stored !== undefined) {
        // Go writes some fields even while they are empty.
        const isAlwaysThere = isGoField && (field.stored === null || sameJson(field.stored, []));
        value = isAlwaysThere ? field.stored : field.defaults;
      }
      if (value !== undefined) setOwn(result, key, visit(field, value));
    }
    return result;
  }

  const root = { node: { ref: schema.root }, stored: live, owned, rewrites: rewritesFor(kind), isTyped: !kind.custom };
  return visit(root, object) as WireObject;
}
