// An adopted object is deleted with its owner from then on. These are the reasons not to adopt one.
import { generatedKeys } from '../../../util/generated-keys.ts';
import { asObject, dig } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { describeTarget } from '../../../util/text.ts';
import type { KindClient } from '../cache/kind-client.ts';
import { conflict, toTarget } from './owners.ts';

const KEYED_KINDS = ['ConfigMap', 'Secret'];
/** A Secret that was applied with `stringData` has its keys recorded there. */
const KEY_FIELDS = ['data', 'binaryData', 'stringData'];
/** The server's name for whoever wrote the fields that have no recorded manager. */
const UNRECORDED = 'before-first-apply';

const refusal = (live: WireObject, why: string) => conflict(live, `it is not adopted, as ${why}`);

const keysOf = (object: WireObject) => KEY_FIELDS.flatMap((field) => Object.keys(asObject(object[field])));

function managersOf(key: string, { metadata }: WireObject): string[] {
  const entries = (metadata.managedFields ?? []).filter(({ fieldsV1 }) =>
    KEY_FIELDS.some((field) => dig(fieldsV1, `f:${field}`, `f:${key}`)),
  );
  return entries.length ? entries.map(({ manager }) => manager ?? UNRECORDED) : [UNRECORDED];
}

/** Keys that the child does not declare show that the Secret or ConfigMap is somebody else's. */
export function refuseOthersKeys(
  live: WireObject,
  desired: WireObject,
  fieldManager: string,
  adopt: readonly string[] = [],
) {
  if (live.apiVersion !== 'v1' || !KEYED_KINDS.includes(live.kind)) return;
  const declared = new Set([...keysOf(desired), ...generatedKeys(desired)]);
  const strangersOf = (key: string) =>
    managersOf(key, live).filter((manager) => manager !== fieldManager && !adopt.includes(manager));
  const keys = keysOf(live).filter((key) => !declared.has(key) && strangersOf(key).length);
  if (!keys.length) return;
  const managers = [...new Set([...adopt, ...keys.flatMap(strangersOf)])].map((manager) => `'${manager}'`);
  throw refusal(
    live,
    `${keys.join(', ')} in it ${keys.length > 1 ? 'are' : 'is'} another manager's, and not declared. Give the child another name, ` +
      `or take it over and give up those keys with \`adopt: [${managers.join(', ')}]\``,
  );
}

/**
 * Asks the server, after `live` was read: a cache may not have seen the deletion that has just orphaned it. It lists,
 * as every controller may do that.
 */
export async function refuseGoingOwner(live: WireObject, owner: WireObject, client: KindClient, signal: AbortSignal) {
  const { name = '', namespace, uid } = owner.metadata;
  const { object } = await client.findIn({}, { name, namespace }, signal);
  if (object && object.metadata.uid === uid && !object.metadata.deletionTimestamp) return;
  throw refusal(live, `${describeTarget(toTarget(owner))} is gone or being deleted, and would take it along`);
}
