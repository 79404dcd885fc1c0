import type { Session } from '../api/session.ts';
import type { RemoveOptions } from '../apply/types.ts';
import { conclude } from '../sets/member.ts';
import { removeSelected, selectMembers } from '../sets/remove-all.ts';
import type { RemoveMatchingOptions, SetResult, EnsureAllOptions, SetOptions } from '../sets/types.ts';
import { checkOptions, FLAG } from '../util/check-options.ts';
import {
  checkEnsureOptions,
  DELETE_OPTIONS,
  ENSURE_ALL_OPTIONS,
  REMOVE_OPTIONS,
  SELECTION_OPTIONS,
  SET_OPTIONS,
} from '../util/option-tables.ts';
import { checkReference } from '../util/reference.ts';
import { givenTimeout } from '../util/time.ts';
import type { KindContext } from './kind-context.ts';
import { ObjectSet } from './object-set.ts';
import { showMember } from './set-casing.ts';

export async function ensureAll(
  session: Session,
  objects: Iterable<object>,
  options: EnsureAllOptions,
): Promise<SetResult> {
  checkOptions('ensureAll', options, ENSURE_ALL_OPTIONS);
  checkEnsureOptions(options);
  return (await ObjectSet.resolve(session, objects, { ...options, timeout: givenTimeout(options) })).ensure(options);
}

export async function removeAll(
  session: Session,
  objects: Iterable<object>,
  options: RemoveOptions & SetOptions,
): Promise<SetResult> {
  checkOptions('removeAll', options, { ...REMOVE_OPTIONS, ...SET_OPTIONS });
  return (await ObjectSet.resolve(session, objects, { ...options, timeout: givenTimeout(options) })).remove(options);
}

export async function removeMatching(
  { resource, edge }: KindContext,
  options: RemoveMatchingOptions,
): Promise<SetResult> {
  checkOptions('removeMatching', options, { ...SELECTION_OPTIONS, ...DELETE_OPTIONS, all: FLAG });
  checkReference(resource.kind, { namespace: options.namespace });
  const members = await selectMembers(resource, options);
  await removeSelected(members, options);
  return conclude(
    members.map((member) => showMember(member, edge)),
    options,
  );
}
