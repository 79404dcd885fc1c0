import { ConflictError } from '../../util/errors.ts';
import { isObject, parseJson, sameJson, stringifyJson } from '../../util/json.ts';
import { LAST_APPLIED, type WireObject } from '../../util/object.ts';
import { describeTarget } from '../../util/text.ts';
import type { Attempt } from '../attempt.ts';
import type { Remedy } from '../../util/remedy.ts';
import { managerIn } from '../../util/server-messages.ts';
import { isLeaf, membersIn, readFieldSet, type FieldSet } from '../../util/field-sets.ts';
import { valueForMember } from './field-set.ts';
import { isGeneratedField } from './generated-fields.ts';
import { sortEntries, toOwners } from './managed-fields.ts';

/** A field of another manager's that our write changes. */
export interface TakenField {
  /** As the server writes it: `spec.ports[port=80,protocol="UDP"].name`. */
  field: string;
  manager: string;
  isRemoved?: boolean;
}

/** The fields over which the server refused an apply. */
export function fieldConflictsIn(error: unknown): TakenField[] {
  const causes = error instanceof ConflictError ? (error.status.details?.causes ?? []) : [];
  return causes
    .filter(({ reason }) => reason === 'FieldManagerConflict')
    .map(({ field = '', message = '' }) => ({
      field: field.replace(/^\./, ''),
      manager: managerIn(message),
    }));
}

export function stepFor(member: string): string {
  if (member.startsWith('f:')) return `.${member.slice(2)}`;
  if (!member.startsWith('k:')) return `[=${member.slice(2)}]`;
  const keys = Object.entries(parseJson(member.slice(2)) as object);
  return `[${keys.map(([key, value]) => `${key}=${stringifyJson(value)}`).join(',')}]`;
}

function changedFields(owned: FieldSet, recorded: FieldSet | undefined, before: unknown, after: unknown, path: string) {
  if (before === undefined || sameJson(before, after)) return [];
  if (after === undefined) return [{ field: path.slice(1), isRemoved: true }];
  // To own an empty map is not to own what others put into it.
  if (isLeaf(owned))
    return isLeaf(recorded) && !(isObject(before) && !Object.keys(before).length) ? [{ field: path.slice(1) }] : [];
  return membersIn(owned).flatMap(([member, inner]): Omit<TakenField, 'manager'>[] =>
    changedFields(
      inner,
      recorded?.[member],
      valueForMember(before, member),
      valueForMember(after, member),
      path + stepFor(member),
    ),
  );
}

/** What a write changed of other managers' fields. Removing what client-side apply set is our part, as its successor. */
export function takenFields(live: WireObject, written: WireObject, ourManagers: string[]): TakenField[] {
  const entries = sortEntries(live, ourManagers);
  const { recorded } = toOwners(entries);
  const others = [...entries.theirs, ...entries.clientApply].filter(
    ({ manager, subresource }) => manager !== ourManagers[0] && subresource !== 'status',
  );
  return others.flatMap((entry) =>
    changedFields(readFieldSet(entry.fieldsV1), recorded, live, written, '')
      .filter(
        ({ field, isRemoved }) => !field.endsWith(LAST_APPLIED) && !(isRemoved && entries.clientApply.includes(entry)),
      )
      .map((change) => ({ ...change, manager: entry.manager ?? '' })),
  );
}

const byManager = (taken: TakenField[]) =>
  Array.from(
    Map.groupBy(taken, ({ manager }) => manager),
    ([manager, fields]) => `${[...new Set(fields.map(({ field }) => field))].join(', ')} from "${manager}"`,
  );

export function warnOfTakenFields({ resource, address, desired, call }: Attempt, changed: TakenField[]): void {
  const taken = changed.filter(({ field }) => !isGeneratedField(desired, field));
  for (const [isRemoved, fields] of Map.groupBy(taken, (field) => field.isRemoved))
    for (const owner of byManager(fields))
      call.warn(`${describeTarget(resource.target(address))}: ${isRemoved ? 'removed' : 'took over'} ${owner}`);
}

/** The refusal under `conflicts: 'fail'`. Its status is the server's, or has the same form. */
export function refuseTakenFields(
  { resource, address, desired }: Attempt,
  changed: TakenField[],
  refusal?: ConflictError,
): void {
  const taken = changed.filter(({ field }) => !isGeneratedField(desired, field));
  if (!taken.length) return;
  const causes = taken.map(({ field, manager }) => ({
    reason: 'FieldManagerConflict',
    field: `.${field}`,
    message: `conflict with "${manager}"`,
  }));
  const remedy: Remedy = { action: 'set', option: 'conflicts', value: 'force' };
  throw new ConflictError(
    resource.target(address),
    { reason: 'Conflict', details: { causes }, ...refusal?.status, code: 409 },
    `would take ${byManager(taken).join('; ')}. Leave those fields ${taken.some(({ isRemoved }) => isRemoved) ? 'as they are' : 'out'}, or ${resource.session.wordRemedy(remedy)}`,
    { id: 'field-conflict', remedy },
  );
}
