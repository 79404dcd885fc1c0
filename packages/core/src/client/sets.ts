import type { RemoveOptions } from '../apply/types.ts';
import { conclude } from '../sets/member.ts';
import { removeSelected, selectMembers } from '../sets/remove-all.ts';
import type { RemoveMatchingOptions, SetResult } from '../sets/types.ts';
import { checkOptions, FLAG } from '../util/check-options.ts';
import {
  checkEnsureOptions,
  DELETE_OPTIONS,
  ENSURE_OPTIONS,
  REMOVE_OPTIONS,
  SELECTION_OPTIONS,
  SET_OPTIONS,
} from '../util/option-tables.ts';
import { checkReference } from '../util/reference.ts';
import { givenTimeout } from '../util/time.ts';
import type { Cluster, EnsureAllOptions, SetOptions } from './cluster-types.ts';
import type { KindContext } from './kind-context.ts';
import { ObjectSet } from './object-set.ts';
import { showMember } from './set-casing.ts';

const ENSURE_ALL_OPTIONS = {
  ...ENSURE_OPTIONS,
  ...SET_OPTIONS,
  timeout: true,
  logs: FLAG,
  onlyIfExists: FLAG,
  assumeNamespaces: FLAG,
} as const;

export async function ensureAll(
  cluster: Cluster,
  objects: Iterable<object>,
  options: EnsureAllOptions,
): Promise<SetResult> {
  checkOptions('ensureAll', options, ENSURE_ALL_OPTIONS);
  checkEnsureOptions(options);
  return (await ObjectSet.resolve(cluster, objects, { ...options, timeout: givenTimeout(options) })).ensure(options);
}

export async function removeAll(
  cluster: Cluster,
  objects: Iterable<object>,
  options: RemoveOptions & SetOptions,
): Promise<SetResult> {
  checkOptions('removeAll', options, { ...REMOVE_OPTIONS, ...SET_OPTIONS });
  return (await ObjectSet.resolve(cluster, objects, { ...options, timeout: givenTimeout(options) })).remove(options);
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
