import { getOwn, sameJson, stringifyJson } from '@perkind/core/json';
import { formatPath, resolveNode, snakeFieldName, type Schema, type SchemaNode } from '@perkind/core/spec';

export interface FieldChange {
  change:
    'added' | 'removed' | 'retyped' | 'required' | 'deprecated' | 'renamed' | 'tightened' | 'loosened' | 'changed';
  /** In wire names, with `[]` for a list's items and `{}` for a map's values. */
  path: string;
  detail?: string;
  breaking: boolean;
}

export const pathBelow = (at: string, name: string): string =>
  at + (at ? formatPath(['_', name]).slice(1) : formatPath([name]));

const nodeType = (node: SchemaNode) => (node.union ? 'union' : (node.type ?? 'any'));

const WIDER: Record<string, string[]> = {
  integer: ['number', 'int-or-string', 'quantity'],
  string: ['int-or-string', 'quantity'],
};

const listed = (values: unknown[]) => values.map((value) => stringifyJson(value)).join(', ');

type ValueChange = Omit<FieldChange, 'change' | 'path'>;

function typeChange(before: SchemaNode, after: SchemaNode): ValueChange | undefined {
  const [from, to] = [nodeType(before), nodeType(after)];
  // Even a wider type can break code that reads the field, but what users write stays valid.
  return from === to ? undefined : { detail: `${from} to ${to}`, breaking: to !== 'any' && !WIDER[from]?.includes(to) };
}

function nullChange(before: SchemaNode, after: SchemaNode): ValueChange | undefined {
  if (before.nullable === after.nullable) return undefined;
  return { detail: after.nullable ? 'now nullable' : 'no longer nullable', breaking: !after.nullable };
}

function enumChange(before: SchemaNode, after: SchemaNode): ValueChange | undefined {
  if (!after.enum) return before.enum && { detail: 'no longer limited to listed values', breaking: false };
  if (!before.enum) return { detail: `now limited to ${listed(after.enum)}`, breaking: true };
  const only = (these: unknown[], those: unknown[]) =>
    these.filter((value) => !those.some((other) => sameJson(value, other)));
  const [lost, gained] = [only(before.enum, after.enum), only(after.enum, before.enum)];
  const parts = [lost.length && `lost ${listed(lost)}`, gained.length && `gained ${listed(gained)}`].filter(Boolean);
  return parts.length ? { detail: parts.join('; '), breaking: lost.length > 0 } : undefined;
}

/** How the fields of a kind differ. A type that is used in several places is reported at the shallowest. */
export function compareFields(older: Schema, newer: Schema, ignoresEnums: boolean): FieldChange[] {
  const changes: FieldChange[] = [];
  const compared = new Map<SchemaNode, Set<SchemaNode>>();
  const queue: [SchemaNode, SchemaNode, string][] = [[{ ref: older.root }, { ref: newer.root }, '']];

  for (const [oldPlace, newPlace, at] of queue) {
    const [before, after] = [resolveNode(older, oldPlace), resolveNode(newer, newPlace)];
    if (compared.get(before)?.has(after)) continue;
    compared.set(before, (compared.get(before) ?? new Set<SchemaNode>()).add(after));

    for (const compare of [typeChange, nullChange, ...(ignoresEnums ? [] : [enumChange])]) {
      const retyped = compare(before, after);
      if (retyped) changes.push({ change: 'retyped', path: at, ...retyped });
    }
    if (nodeType(before) !== nodeType(after)) continue;
    if (before.items && after.items) queue.push([before.items, after.items, `${at}[]`]);
    if (before.values && after.values) queue.push([before.values, after.values, `${at}{}`]);

    for (const name of new Set([before, after].flatMap((node) => Object.keys(node.properties ?? {})))) {
      const path = pathBelow(at, name);
      const [was, is] = [getOwn(before.properties, name), getOwn(after.properties, name)];
      const note = (change: FieldChange['change'], breaking: boolean, detail?: string) =>
        changes.push({ change, path, ...(detail && { detail }), breaking });
      if (!was) note('added', false);
      if (!is) note('removed', true);
      if (after.required?.includes(name) && !before.required?.includes(name)) note('required', true);
      if (!was || !is) continue;
      if (is.deprecated && !was.deprecated) note('deprecated', false);
      const [oldName, newName] = [snakeFieldName(before, name), snakeFieldName(after, name)];
      if (oldName !== newName) note('renamed', true, `in snake_case, ${oldName} to ${newName}`);
      queue.push([was, is, path]);
    }
  }
  return changes;
}
