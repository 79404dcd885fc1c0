// Whoever rotates a generated value becomes its manager. We write back what is stored, so who has it does not matter.
import { GENERATE } from '../../util/annotations.ts';
import { generatedKeys, secretValue, withoutKeys } from '../../util/generated-keys.ts';
import { asObject, omit } from '../../util/json.ts';
import { withMetadata, type ManagedFieldsEntry, type WireObject } from '../../util/object.ts';
import { contestedKeys } from '../generate.ts';
import { isLeaf, type FieldSet } from '../../util/field-sets.ts';

/** The generated keys of a Secret that is about to be written, and the annotation that lists them. */
export function generatedFields(desired: WireObject): FieldSet | undefined {
  const keys = generatedKeys(desired);
  if (!keys.length) return undefined;
  return {
    'f:data': Object.fromEntries(keys.map((key) => [`f:${key}`, {}])),
    'f:metadata': { 'f:annotations': { [`f:${GENERATE}`]: {} } },
  };
}

/**
 * The same, for a field as the server names it. A conflict over one is about an empty value, or else a lost race, which
 * the write's precondition then tells.
 */
export function isGeneratedField(desired: WireObject, field: string): boolean {
  const keys = generatedKeys(desired);
  return keys.some((key) => field === `data.${key}` || field === `metadata.annotations.${GENERATE}`);
}

/** Whether a write of `declared` would neither make up a value nor replace one. */
export const hasGeneratedValues = (declared: WireObject, live: WireObject): boolean =>
  generatedKeys(declared).every((key) => secretValue(live, key)) && !contestedKeys(declared, live).length;

/** A stored Secret with no trace of its generated values, nor of who manages them. */
export function withoutGeneratedValues(declared: WireObject, live: WireObject): WireObject {
  const keys = [...generatedKeys(declared), ...generatedKeys(live).filter((key) => !secretValue(declared, key))];
  if (!keys.length) return live;
  const members = keys.map((key) => `f:${key}`);

  function withoutMembers({ fieldsV1 = {}, ...entry }: ManagedFieldsEntry): ManagedFieldsEntry {
    const data = omit(asObject(fieldsV1['f:data']), members) as FieldSet;
    return { ...entry, fieldsV1: { ...omit(fieldsV1, ['f:data']), ...(!isLeaf(data) && { 'f:data': data }) } };
  }
  return withMetadata(withoutKeys(live, keys), { managedFields: live.metadata.managedFields?.map(withoutMembers) });
}
