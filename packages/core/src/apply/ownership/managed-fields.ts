import { dig } from '../../util/json.ts';
import { LAST_APPLIED, type ManagedFieldsEntry, type WireObject } from '../../util/object.ts';
import { fieldsOwnedBy, type FieldSet } from '../../util/field-sets.ts';
import { helmWriters } from './helm-writers.ts';

/** Who owns which fields, at some place in an object. */
export interface Owners {
  /** What we have declared before, and so may remove. */
  ours?: FieldSet | undefined;
  theirs?: FieldSet | undefined;
  /** Everybody's, as the server recorded them. A map that is a leaf there is atomic. */
  recorded?: FieldSet | undefined;
}

export const ownersBelow = ({ ours, theirs, recorded }: Owners, member: string): Owners => ({
  ours: ours?.[member],
  theirs: theirs?.[member],
  recorded: recorded?.[member],
});

export const hasLastApplied = (live: WireObject): boolean => live.metadata.annotations?.[LAST_APPLIED] !== undefined;

/** Client-side apply is also known by its annotation, whatever name its manager went by. */
const isClientApply = (entry: ManagedFieldsEntry) =>
  entry.operation === 'Update' &&
  (entry.manager === 'kubectl-client-side-apply' ||
    dig(entry.fieldsV1, 'f:metadata', 'f:annotations', `f:${LAST_APPLIED}`) !== undefined);

/** Whether Kubernetes itself wrote these fields, as it does when it binds a claim or schedules a pod. */
export const isKubernetesOwn = ({ manager = '', subresource }: ManagedFieldsEntry): boolean =>
  subresource === 'status' ||
  ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet'].includes(manager);

export interface Entries {
  /** Our apply, our other writes, and the managers that we adopt. */
  ours: ManagedFieldsEntry[];
  /** Those of client-side apply, whose successor we are. */
  clientApply: ManagedFieldsEntry[];
  theirs: ManagedFieldsEntry[];
}

export function sortEntries(live: WireObject, ourManagers: string[], subresource?: string): Entries {
  const managers = ourManagers.slice(1).includes('helm') ? [...ourManagers, ...helmWriters(live)] : ourManagers;
  const {
    ours = [],
    clientApply = [],
    theirs = [],
  } = Object.groupBy(live.metadata.managedFields ?? [], (entry) => {
    if ((entry.subresource || undefined) !== subresource) return 'theirs';
    if (managers.includes(entry.manager ?? '')) return 'ours';
    return hasLastApplied(live) && isClientApply(entry) ? 'clientApply' : 'theirs';
  });
  return { ours, clientApply, theirs };
}

/** Whether the server's own apply would remove this entry's fields once they are no longer declared. */
export const isOwnApply = ({ manager, operation }: ManagedFieldsEntry, [own]: string[]): boolean =>
  manager === own && operation === 'Apply';

export const toOwners = ({ ours, clientApply, theirs }: Entries): Owners => ({
  ours: fieldsOwnedBy(ours),
  theirs: fieldsOwnedBy(theirs),
  recorded: fieldsOwnedBy([...ours, ...clientApply, ...theirs]),
});
