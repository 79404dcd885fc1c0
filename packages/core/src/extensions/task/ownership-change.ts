import type { SetEntry } from '../../entry/client.ts';
import { sameJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';

function appliedBy(manager: string, object: SetEntry['object']) {
  const entries = (object as WireObject | undefined)?.metadata.managedFields ?? [];
  return entries
    .filter((entry) => entry.manager === manager && entry.operation === 'Apply' && !entry.subresource)
    .map(({ fieldsV1 }) => ({ manager, fieldsV1 }));
}

/** The sides of a server-side apply that left the content as it was, but made its manager own other fields. */
export function ownershipChange({ action, previous, object }: SetEntry, manager: string | undefined) {
  if (manager === undefined || action !== 'unchanged') return undefined;
  const sideOf = (state: SetEntry['object']) => ({ metadata: { managedFields: appliedBy(manager, state) } });
  const before = sideOf(previous);
  const after = sideOf(object);
  return sameJson(before, after) ? undefined : { before, after };
}
