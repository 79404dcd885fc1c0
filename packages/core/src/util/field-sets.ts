import { asObject, parseJson, sortKeys, stringifyJson } from './json.ts';
import type { ManagedFieldsEntry } from './object.ts';

/**
 * Some fields of an object, as `managedFields` lists them: `f:name` for a field, `k:{"name":"x"}` or `v:"x"` for an item
 * of a list, and `.` for the parent itself.
 */
export interface FieldSet {
  [member: string]: FieldSet;
}

export const membersIn = (set: FieldSet | undefined): [string, FieldSet][] =>
  Object.entries(set ?? {}).filter(([member]) => member !== '.');

/** Whether the set has this place, and nothing below it. */
export const isLeaf = (set: FieldSet | undefined): boolean => set !== undefined && !membersIn(set).length;

/** Whether the set has this place itself, and not only something below it. */
export const hasSelf = (set: FieldSet | undefined): boolean => isLeaf(set) || set?.['.'] !== undefined;

export function union(sets: (FieldSet | undefined)[]): FieldSet | undefined {
  const given = sets.filter((set) => set !== undefined);
  if (given.length < 2) return given[0];
  const members = Map.groupBy(given.flatMap(membersIn), ([member]) => member);
  const joined = Array.from(members, ([member, inner]) => [member, union(inner.map(([, set]) => set)) ?? {}] as const);
  return { ...(joined.length > 0 && given.some(hasSelf) && { '.': {} }), ...Object.fromEntries(joined) };
}

export const itemMember = (prefix: string, key: unknown) => `${prefix}${stringifyJson(sortKeys(key))}`;

/** The server's set, with the keys of items spelt as they are here. */
export const readFieldSet = (fieldsV1: unknown): FieldSet =>
  Object.fromEntries(
    Object.entries(asObject(fieldsV1)).map(([member, inner]) => [
      /^[kv]:/.test(member) ? itemMember(member.slice(0, 2), parseJson(member.slice(2))) : member,
      readFieldSet(inner),
    ]),
  );

export const fieldsOwnedBy = (entries: ManagedFieldsEntry[]): FieldSet | undefined =>
  union(entries.map(({ fieldsV1 }) => readFieldSet(fieldsV1)));

/** The entries, all said to be written at one version. The server tracks nothing while it cannot convert one of them. */
export function atVersion(entries: ManagedFieldsEntry[], apiVersion: string): ManagedFieldsEntry[] {
  const byWriter = Map.groupBy(
    entries,
    ({ manager, operation, subresource }) => `${operation} ${subresource} ${manager}`,
  );
  return Array.from(byWriter.values(), (same) => ({ ...same.at(-1), apiVersion, fieldsV1: fieldsOwnedBy(same) }));
}
