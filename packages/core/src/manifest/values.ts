import { EVENT_ID, type AliasEvent, type MappingEvent, type ScalarEvent, type SequenceEvent } from 'js-yaml';
import { ManifestError } from '../util/errors.ts';
import { isList, isObject, setOwn, type JsonObject } from '../util/json.ts';
import { MAX_DEPTH } from '../util/plain.ts';
import { bytesPerCharacter, COST, indexCost, type Budget } from './budget.ts';
import type { Parsed } from './events.ts';
import { isMergeKey, resolveScalar } from './scalars.ts';
import { lineAt } from './source.ts';

export type NodeEvent = ScalarEvent | AliasEvent | SequenceEvent | MappingEvent;

/** Where a node starts, or -1 for one that is empty. */
export function startOffset(event: NodeEvent): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return event.type === EVENT_ID.SCALAR ? Math.max(event.valueStart, event.tagStart) : event.start;
}

/** The value of each document, as kubectl reads it. Aliases are copied, so that no two places share a value. */
export function buildValues(parsed: Parsed, budget: Budget): unknown[] {
  const { file, text, events } = parsed;
  const characterCost = bytesPerCharacter(text);
  const anchors = new Map<string, unknown>();
  let next = 0;
  let offset = 0;
  const line = () => lineAt(parsed, offset);
  const refusal = (cause: string) => new ManifestError(file, line(), cause);
  const closes = () => events[next]?.type === EVENT_ID.POP && ++next;

  function put(object: JsonObject, key: string, value: unknown): void {
    budget.spend(indexCost(key));
    setOwn(object, key, value);
  }

  function copy(value: unknown, depth: number): unknown {
    if (depth > MAX_DEPTH) throw refusal(`nested over ${MAX_DEPTH} levels`);
    budget.spendOnAlias(8 + (typeof value === 'string' ? value.length : 0), line);
    budget.spend(typeof value === 'object' ? COST.collection : COST.scalar);
    if (isList(value)) return value.map((item) => copy(item, depth + 1));
    if (!isObject(value)) return value;
    const object: JsonObject = {};
    for (const key of Object.keys(value)) put(object, String(copy(key, depth)), copy(value[key], depth + 1));
    return object;
  }

  function scalar(event: ScalarEvent): unknown {
    const value = resolveScalar(text, event);
    if (value === undefined) throw refusal('not valid YAML: the value is not of the type that its tag names');
    if (Number.isNaN(value)) throw refusal('.inf and .nan have no JSON form; put the value in quotes');
    // Text that was put together from pieces is a copy. Looking at it also makes V8 let go of the pieces.
    const isCopy = typeof value === 'string' && (!event.fast || event.tagStart >= 0);
    if (isCopy && !value.isWellFormed()) throw refusal('not valid YAML: an escape names half a character');
    budget.spend(COST.scalar + (isCopy ? value.length * Math.max(characterCost, bytesPerCharacter(value)) : 0));
    return value;
  }

  function sequence(depth: number): unknown[] {
    const items = [];
    while (!closes()) items.push(node(depth + 1));
    return items;
  }

  /** A merge overrides the keys before it. In a list of merges, the first wins. */
  function merge(object: JsonObject, depth: number): void {
    for (const source of [node(depth + 1)].flat().reverse()) {
      if (!isObject(source)) throw refusal('"<<" takes a mapping or a list of mappings');
      for (const key of Object.keys(source)) put(object, key, source[key]);
    }
  }

  function mapping(depth: number): JsonObject {
    const object: JsonObject = {};
    while (!closes()) {
      const event = events[next];
      const key = node(depth + 1) as string | number | boolean | object | null;
      if (key === null) throw refusal('a key is null or empty; put it in quotes');
      // `{{ name }}` is a mapping whose key is a mapping.
      if (typeof key === 'object') throw refusal('a key must be text; is this an unrendered template?');
      const merges = key === '<<' && event?.type === EVENT_ID.SCALAR && isMergeKey(text, event);
      if (merges) merge(object, depth);
      else put(object, String(key), node(depth + 1));
    }
    return object;
  }

  function node(depth: number): unknown {
    const event = events[next++] as NodeEvent;
    offset = Math.max(offset, startOffset(event));
    if (depth > MAX_DEPTH) throw refusal(`nested over ${MAX_DEPTH} levels`);
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const value = anchors.get(anchor ?? '');
      if (value === undefined) throw refusal('not valid YAML: unidentified alias, or one that contains itself');
      return copy(value, depth);
    }
    if (anchor) anchors.set(anchor, undefined);
    if (event.type !== EVENT_ID.SCALAR || anchor) budget.spend(COST.collection);
    const value =
      event.type === EVENT_ID.SCALAR ? scalar(event) : (event.type === EVENT_ID.MAPPING ? mapping : sequence)(depth);
    // An anchor of the same name within it comes later in the text, and so wins.
    if (anchor && anchors.get(anchor) === undefined) anchors.set(anchor, value);
    return value;
  }

  const values = [];
  while (next++ < events.length) {
    budget.spend(COST.object);
    anchors.clear();
    values.push(sequence(-1)[0]);
  }
  return values;
}
