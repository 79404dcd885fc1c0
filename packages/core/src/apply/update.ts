import { warnOfDroppedStatus } from '../api/dropped-status.ts';
import { prepare } from '../api/prepare.ts';
import type { Address, Call, Resource } from '../api/resource.ts';
import { ValidationError } from '../util/errors.ts';
import { asObject, isObject, omit, sameJson, type JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { Attempt } from './attempt.ts';
import { patchToMatch, put } from './strategy/client-strategies.ts';
import { SERVER_METADATA, withoutStatus } from '../util/content.ts';
import { buildResult, type WireResult } from './result/diff.ts';
import { retryLostRaces, withSameStatus } from './races.ts';
import { refuseNamesake, refuseOtherObject } from './staleness.ts';
import type { UpdateOptions } from './types.ts';

/**
 * Reads an object, and replaces it by what `change` gives, on condition that nobody wrote it in between. `known` is the
 * object if the caller has read it; then no other of its name is touched.
 */
export async function update(
  resource: Resource,
  address: Address,
  change: (object: JsonObject) => unknown,
  { check, signal, strategy = 'replace' }: Omit<UpdateOptions, 'live'>,
  known?: WireObject,
): Promise<WireResult> {
  const { kind } = resource;
  const target = resource.target(address);
  const content = (object: WireObject) =>
    ({ ...withoutStatus(kind, object), metadata: omit(object.metadata, SERVER_METADATA) }) as WireObject;
  resource.require(strategy === 'patch' ? 'patch' : 'update');
  refuseOtherObject(target, known);

  return retryLostRaces(kind, signal, async (round) => {
    const warnings: string[] = [];
    const call: Call = { signal, warn: (message) => warnings.push(message) };
    const live = known && round.index === 0 ? known : await resource.get(address, call);
    refuseNamesake(resource, known, live);
    const changed = await change(structuredClone(live));
    if (!isObject(changed))
      throw new ValidationError(target, [{ path: '', message: "update's function must return the new object" }]);
    const given = prepare(resource, { ...changed, metadata: { ...address, ...asObject(changed.metadata) } }, call);
    if (given.metadata.name !== address.name || given.metadata.namespace !== address.namespace)
      throw new ValidationError(target, [
        { path: 'metadata', message: 'update cannot change the name or the namespace' },
      ]);
    const desired = content(given);
    if (!('status' in desired)) warnOfDroppedStatus(target, given.status, live, call);
    if (sameJson(desired, content(live))) return buildResult(kind, live, live, warnings);

    const { statusIsBusy } = round.beginWrite(live);
    // A change such as adding 1 must not be made again because its answer was lost.
    const options = { check, ifUnchanged: true };
    const isOthersStatus = statusIsBusy && (!('status' in desired) || sameJson(desired.status, live.status));
    const attempt: Attempt = {
      resource,
      address,
      desired,
      options,
      call: { ...call, known: { live } },
      guard: isOthersStatus ? 'content' : 'version',
    };
    const { object } = await (strategy === 'patch' ? patchToMatch : put)(attempt, live, desired);
    return buildResult(kind, isOthersStatus ? withSameStatus(live, object) : live, object, warnings);
  });
}
