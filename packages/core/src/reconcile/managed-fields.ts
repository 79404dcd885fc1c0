import { asObject, dig, getOwn, mapValues, type JsonObject } from '../json.ts';
import { LAST_APPLIED, type ManagedFieldsEntry, type WireObject } from '../object.ts';

const entriesOf = (live: WireObject) => (live.metadata.managedFields ?? []).filter((entry) => !entry.subresource);

export const isApplyOf = (manager: string) => (entry: ManagedFieldsEntry) =>
  entry.manager === manager && entry.operation === 'Apply' && !entry.subresource;

/** Client-side apply is known by its annotation, whatever name its manager went by. */
const isClientApply = (entry: ManagedFieldsEntry) =>
  entry.operation === 'Update' && dig(entry.fieldsV1, 'f:metadata', 'f:annotations', `f:${LAST_APPLIED}`) !== undefined;

export const wasClientApplied = (live: WireObject): boolean => entriesOf(live).some(isClientApply);

const union = (a: JsonObject, b: JsonObject): JsonObject =>
  mapValues({ ...a, ...b }, (_, key) => union(asObject(getOwn(a, key)), asObject(getOwn(b, key))));

/** The object's managedFields, with what client-side apply set now owned by `manager`. Only then can an apply remove it. */
export function withClientApplyAdopted(live: WireObject, manager: string): ManagedFieldsEntry[] {
  const all = live.metadata.managedFields ?? [];
  const adopted = all.filter((entry) => isClientApply(entry) || isApplyOf(manager)(entry));
  const fieldsV1 = adopted.reduce<JsonObject>((fields, entry) => union(fields, entry.fieldsV1 ?? {}), {});
  return [...all.filter((entry) => !adopted.includes(entry)), { ...adopted[0], manager, operation: 'Apply', fieldsV1 }];
}
