import { asList, asObject, getOwn, isList, isObject, sameJson, setOwn, type JsonObject } from '../../util/json.ts';
import { childNode, nodeFor, resolveNode, rootNode, type Schema, type SchemaNode } from '../../schema/node.ts';
import type { FieldPath } from '../../util/text.ts';
import { hasSelf, isLeaf } from '../../util/field-sets.ts';
import { memberForItem } from '../ownership/field-set.ts';
import { ownersBelow, type Owners } from '../ownership/managed-fields.ts';

/** Something in the live object that we do not declare, and that a merge would leave there. */
export interface Leftover {
  path: FieldPath;
  /**
   * `dropped`: we declared it once, and others have a share in it. `alternative`: it excludes a field that we now set.
   * `lookalike`: an item with the first key of one of ours, such as the same port. `item`, `field`: any other.
   */
  why: 'dropped' | 'alternative' | 'lookalike' | 'item' | 'field';
  isTheirs: boolean;
  /** For an item of a list: itself, and the items that we add to that list. */
  list?: { item: unknown; added: unknown[] } | undefined;
}

export interface MergeOptions extends Owners {
  /** Whether null is a value where the schema allows it, as in an apply. In a patch it always removes. */
  storesNull?: boolean;
  /** Whether a leftover goes too. By default all stay. */
  removes?: (leftover: Leftover) => boolean;
}

interface Place extends MergeOptions {
  node: SchemaNode | undefined;
  path: FieldPath;
  /** Within something that we have dropped. That is one leftover, and its parts are none. */
  isWithinDropped?: boolean;
}

interface EnclosingList {
  keys: string[] | undefined;
  added: unknown[];
}

export interface Merged {
  merged: JsonObject;
  /** What stays of the live object, though we do not declare it. */
  leftovers: Leftover[];
  /** Whether a strategic merge would mix up two items of a list, such as one port on TCP and UDP. */
  ambiguous: boolean;
}

/** Never atomic, though they look so in managedFields while they are empty. */
const SHARED_MAPS: unknown[] = ['labels', 'annotations'];

/** Lays `desired` over `live`, and removes what was ours alone and is no longer declared. */
export function threeWayMerge(schema: Schema, live: JsonObject, desired: JsonObject, options: MergeOptions): Merged {
  const leftovers: Leftover[] = [];
  let ambiguous = false;

  const below = (place: Place, node: SchemaNode | undefined, step: string | number, member: string): Place => ({
    ...place,
    ...ownersBelow(place, member),
    node,
    path: [...place.path, step],
  });

  /** Whether one manager owns the map whole, so that an apply replaces it. */
  function isAtomic({ node, recorded, path, storesNull }: Place): boolean {
    if (recorded) return path.length > 0 && isLeaf(recorded) && !SHARED_MAPS.includes(path.at(-1));
    return Boolean(storesNull && (node?.atomic ?? resolveNode(schema, node).atomic));
  }

  function merge(place: Place, current: unknown, wanted: unknown): unknown {
    const node = nodeFor(schema, place.node, wanted);
    if (isObject(wanted)) return mergeObjects(place, node, isAtomic(place) ? {} : asObject(current), wanted);
    if (!isList(wanted)) return wanted;
    if (node.listKeys) return mergeLists(place, node, asList(current), wanted);
    return wanted.map((item) => merge({ node: node.items, path: place.path, storesNull: true }, undefined, item));
  }

  /** What a null says about a field. */
  function meaningOfNull(place: Place, parent: SchemaNode, key: string): 'value' | 'remove' | 'nothing' {
    // `{app:web}` is a key with no value, and the server is left to refuse it.
    if (!place.node?.nullable && /[:=\s]/.test(key) && place.storesNull) return 'value';
    if (!place.storesNull) return 'remove';
    const node = resolveNode(schema, place.node);
    const isFreeForm = place.node ? !node.type && !node.union : !parent.properties || parent.open;
    if (isFreeForm || place.node?.nullable || node.nullable) return 'value';
    // What nobody owns is a default, and would only be filled in again.
    if (options.recorded && !place.recorded) return 'nothing';
    // Templates leave `labels:` and `env:` empty, and do not mean to wipe what others put there.
    return node.values || node.listKeys || key === 'metadata' ? 'nothing' : 'remove';
  }

  function mergeObjects(place: Place, node: SchemaNode, current: JsonObject, wanted: JsonObject): JsonObject {
    const declared = new Map<string, unknown>();
    const placeFor = (key: string) => below(place, childNode(node, key), key, `f:${key}`);
    for (const [key, value] of Object.entries(wanted)) {
      const has = getOwn(current, key);
      const meaning = value === null ? meaningOfNull(placeFor(key), node, key) : 'value';
      if (meaning === 'value') declared.set(key, merge(placeFor(key), has, value));
      else if (meaning === 'remove') declared.set(key, has === null ? null : undefined);
    }
    const isSwitch =
      place.node?.retainKeys && [...declared].some(([key, value]) => !sameJson(value, getOwn(current, key)));
    const merged: JsonObject = {};
    for (const key of Object.keys({ ...current, ...wanted })) {
      const value = declared.has(key)
        ? declared.get(key)
        : undeclared(placeFor(key), getOwn(current, key), isSwitch ? 'alternative' : 'field');
      if (value !== undefined) setOwn(merged, key, value);
    }
    return merged;
  }

  function mergeLists(place: Place, node: SchemaNode, current: unknown[], wanted: unknown[]): unknown[] {
    const itemNode = { ...node.items, ...(node.retainKeys && { retainKeys: true as const }) };
    const describe = (item: unknown, index: number) => ({ item, index, member: memberForItem(schema, node, item) });
    const [has, wants] = [current.map(describe), wanted.map(describe)];
    const firstKey = (item: unknown) => memberForItem(schema, { ...node, listKeys: node.listKeys?.slice(0, 1) }, item);
    const distinct = (names: string[]) => new Set(names).size;
    const all = [...has, ...wants];
    ambiguous ||= distinct(all.map(({ item }) => firstKey(item))) < distinct(all.map(({ member }) => member));

    // Where a key comes twice, as `env` allows, items pair up in order. A stored repeat of a key that we declare goes.
    const unpaired = Map.groupBy(wants, ({ member }) => member);
    const firstKeys = new Set(wanted.map(firstKey));
    const stored = new Set(has.map(({ member }) => member));
    const added = wants.filter(({ member }) => !stored.has(member)).map(({ item }) => item);
    const partners = new Map<number, { item: unknown; index: number }>();
    // Items that we do not declare, by the index of the declared item that they follow.
    const keptAfter = new Map<number, unknown[]>();
    let position = -1;
    for (const { item, index, member } of has) {
      const partner = unpaired.get(member)?.shift();
      if (partner) {
        position = partner.index;
        partners.set(position, { item, index });
      }
      if (unpaired.has(member)) continue;
      const why = firstKeys.has(firstKey(item)) ? 'lookalike' : 'item';
      const kept = undeclared(below(place, itemNode, index, member), item, why, { keys: node.listKeys, added });
      if (kept !== undefined) keptAfter.set(position, [...(keptAfter.get(position) ?? []), kept]);
    }
    const merged = wants.flatMap(({ item, index, member }) => {
      const partner = partners.get(index);
      const own = merge(below(place, itemNode, partner?.index ?? index, member), partner?.item, item);
      return [own, ...(keptAfter.get(index) ?? [])];
    });
    return [...(keptAfter.get(-1) ?? []), ...merged];
  }

  /** What stays of something that we do not declare. */
  function undeclared(place: Place, current: unknown, why: Leftover['why'], within?: EnclosingList): unknown {
    const rest = place.ours && current !== undefined ? othersShare(place, current, within?.keys) : current;
    if (rest === undefined || place.isWithinDropped) return rest;
    const list = within && { item: current, added: within.added };
    const leftover: Leftover = {
      path: place.path,
      why: place.ours ? 'dropped' : why,
      isTheirs: place.theirs !== undefined,
      list,
    };
    if (options.removes?.(leftover)) return undefined;
    leftovers.push(leftover);
    return rest;
  }

  /** What others have in something that we declared once. */
  function othersShare(place: Place, current: unknown, keys?: string[]): unknown {
    const node = nodeFor(schema, place.node, current);
    if (keys && !hasSelf(place.theirs)) return undefined;
    const isDivisible = isObject(current) ? !isAtomic(place) : isList(current) && node.listKeys !== undefined;
    if (!isDivisible) return place.theirs ? current : undefined;
    // What nobody owns in a struct is a default, and goes with it.
    if (!place.theirs && !node.values && !node.listKeys) return undefined;
    const identity = Object.entries(asObject(current)).filter(([key]) => keys?.includes(key));
    const rest = merge(
      { ...place, isWithinDropped: true },
      current,
      isList(current) ? [] : Object.fromEntries(identity),
    );
    return Object.keys(rest as object).length || hasSelf(place.theirs) ? rest : undefined;
  }

  const merged = merge({ ...options, node: rootNode(schema), path: [] }, live, desired) as JsonObject;
  return { merged, leftovers, ambiguous };
}
