import { prepare } from '../api/prepare.ts';
import type { Address, Call, Resource } from '../api/resource.ts';
import type { Kind } from '../schema/kind.ts';
import { ForbiddenError, ValidationError } from '../util/errors.ts';
import { asObject, isObject, omit, sameJson, withoutUndefined, type JsonObject } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { onlyIfStill, ourManagers } from './attempt.ts';
import { buildResult, type WireResult } from './diff.ts';
import { fieldsOwnedBy, sortEntries } from './managed-fields.ts';
import { retryOnConflict } from './races.ts';
import { applyTakingFields, withoutAbsentFields } from './server-apply.ts';
import { isAlreadyApplied } from './skip-apply.ts';
import type { StatusEnsureOptions } from './types.ts';

/** Here the status is all the content. */
function statusContent(_: Kind, { apiVersion, kind, metadata, status }: JsonObject): JsonObject {
  const { name, namespace } = asObject(metadata);
  return withoutUndefined({ apiVersion, kind, metadata: withoutUndefined({ name, namespace }), status });
}

/** The server leaves a null where it empties a status. Left out, it would take along what nobody owns. */
function withoutEmptiedStatus(body: WireObject, live: WireObject, managers: string[]): WireObject {
  const ours = fieldsOwnedBy(sortEntries(live, managers, 'status').ours)?.['f:status'];
  const isOursAlone = Object.keys(asObject(live.status)).every((field) => ours?.[`f:${field}`]);
  return isOursAlone && sameJson(body.status, {}) ? (omit(body, ['status']) as WireObject) : body;
}

/** Applies some fields of the status on the server. Those that we applied before and no longer do are removed. */
export async function ensureStatus(
  resource: Resource,
  address: Address,
  status: unknown,
  options: StatusEnsureOptions,
): Promise<WireResult> {
  resource.require('status');
  if (!isObject(status))
    throw new ValidationError(resource.target(address), [{ path: 'status', message: 'expected an object' }]);
  let warnings: string[] = [];
  const call: Call = { signal: options.signal, warn: (message) => warnings.push(message) };
  const desired = prepare(resource, { metadata: address, status }, call);
  // Once a write may have landed unseen, later reads no longer show the state before us.
  let baseline: WireObject | undefined;

  function read(): Promise<WireObject> {
    warnings = [];
    return resource.get(address, call).catch((error: unknown) => {
      if (!(error instanceof ForbiddenError)) throw error;
      return resource.request(address, { method: 'GET', subresource: 'status' }, call);
    });
  }

  async function write(found: WireObject | undefined): Promise<WireResult> {
    const live = found as WireObject;
    const attempt = {
      resource,
      address,
      desired,
      options,
      call: { ...call, onUncertain: () => void (baseline ??= live) },
    };
    const { body: declared } = await withoutAbsentFields(attempt);
    const body = withoutEmptiedStatus(declared, live, ourManagers(attempt));
    const guarded = withMetadata(onlyIfStill(live, body), { uid: live.metadata.uid });
    const { object } = isAlreadyApplied(body, live, ourManagers(attempt), 'status')
      ? { object: live }
      : await applyTakingFields(attempt, guarded, 'status');
    return buildResult(resource.kind, baseline ?? live, object, warnings, undefined, statusContent);
  }

  return retryOnConflict(resource.kind, { read, write }, options.signal);
}
