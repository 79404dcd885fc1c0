import { prepare } from '../api/prepare.ts';
import type { Address, Call, Resource } from '../api/resource.ts';
import type { Kind } from '../schema/kind.ts';
import { ForbiddenError, ValidationError } from '../util/errors.ts';
import { asObject, isObject, omit, sameJson, withoutUndefined, type JsonObject } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { onlyIfStill, ourManagers } from './attempt.ts';
import { buildResult, type WireResult } from './result/diff.ts';
import { fieldsOwnedBy } from '../util/field-sets.ts';
import { sortEntries, toOwners } from './ownership/managed-fields.ts';
import { threeWayMerge } from './merge/merge.ts';
import { isApplyNeedless } from './ownership/needless-apply.ts';
import { retryLostRaces } from './races.ts';
import { applyTakingFields, withoutAbsentFields } from './strategy/server-apply.ts';
import { refuseNamesake, refuseOtherObject } from './staleness.ts';
import type { StatusEnsureOptions } from './types.ts';

/** After this many lost races the status is taken to change constantly, and is applied with no precondition. */
const MAX_GUARDED_ROUNDS = 10;

/** What `changed` and `diff` compare here: the status, and the object's name. */
function statusContent(_: Kind, { apiVersion, kind, metadata, status }: JsonObject): JsonObject {
  const { name, namespace } = asObject(metadata);
  return withoutUndefined({ apiVersion, kind, metadata: withoutUndefined({ name, namespace }), status });
}

/**
 * To apply `status: {}` would store a null, so it is left out. That removes the whole status, and so is done only if all
 * of it is ours.
 */
function withoutEmptiedStatus(body: WireObject, live: WireObject, managers: string[]): WireObject {
  const ours = fieldsOwnedBy(sortEntries(live, managers, 'status').ours)?.['f:status'];
  const isOursAlone = Object.keys(asObject(live.status)).every((field) => ours?.[`f:${field}`]);
  return isOursAlone && sameJson(body.status, {}) ? (omit(body, ['status']) as WireObject) : body;
}

/** A user may have the right to the status alone. */
async function readWithStatus(resource: Resource, address: Address, call: Call): Promise<WireObject> {
  try {
    return await resource.get(address, call);
  } catch (error) {
    if (!(error instanceof ForbiddenError)) throw error;
    return resource.request(address, { method: 'GET', subresource: 'status' }, call);
  }
}

/**
 * Applies some fields of the status on the server. Those that we applied before and no longer do are removed. `known` is
 * the object if the caller has read it; then no other of its name is touched.
 */
export async function ensureStatus(
  resource: Resource,
  address: Address,
  status: unknown,
  options: StatusEnsureOptions,
  known?: WireObject,
): Promise<WireResult> {
  resource.require('status');
  refuseOtherObject(resource.target(address), known);
  if (!isObject(status))
    throw new ValidationError(resource.target(address), [{ path: 'status', message: 'expected an object' }]);
  let warnings: string[] = [];
  const call: Call = { signal: options.signal, warn: (message) => warnings.push(message) };
  const desired = prepare(resource, { metadata: address, status }, call);
  // Once a write may have landed unseen, later reads no longer show the state before us.
  let baseline: WireObject | undefined;

  return retryLostRaces(resource.kind, options.signal, async (round) => {
    warnings = [];
    const live = known && round.index === 0 ? known : await readWithStatus(resource, address, call);
    refuseNamesake(resource, known, live);

    round.beginWrite(live);
    function onUncertain(): void {
      baseline ??= live;
    }
    const attempt = {
      resource,
      address,
      desired,
      options,
      call: { ...call, onUncertain },
    };
    const { body: declared } = await withoutAbsentFields(attempt);
    const managers = ourManagers(attempt);
    const body = withoutEmptiedStatus(declared, live, managers);
    const report = (after: JsonObject) =>
      buildResult(resource.kind, baseline ?? live, after, warnings, undefined, statusContent);
    if (isApplyNeedless({ kind: resource.kind, desired: body, live, managers, subresource: 'status' }))
      return report(live);

    const isGuarded = round.index < MAX_GUARDED_ROUNDS;
    const guarded = withMetadata(isGuarded ? onlyIfStill(live, body) : body, { uid: live.metadata.uid });
    const { object } = await applyTakingFields(attempt, guarded, 'status');
    if (isGuarded) return report(object);
    // The answer may hold others' changes too, so ours are worked out here.
    const { schema } = await resource.described(call.signal);
    const owners = toOwners(sortEntries(live, managers, 'status'));
    return { ...report(threeWayMerge(schema, live, body, { ...owners, storesNull: true }).merged), object };
  });
}
