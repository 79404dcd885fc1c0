import { defaultPatchTypes, patchAs } from '../../api/patch.ts';
import type { Written } from '../../api/write.ts';
import { ForbiddenError } from '../../util/errors.ts';
import { generatedKeys, withoutKeys } from '../../util/generated-keys.ts';
import { sortKeys, stringifyJson, type JsonObject } from '../../util/json.ts';
import { LAST_APPLIED, withMetadata, type WireObject } from '../../util/object.ts';
import { create, isLocal, mayRepeat, onlyIfStill, send, type Attempt, type Strategy } from '../attempt.ts';
import { isRefusedByValidation } from './blockers.ts';
import { SERVER_METADATA } from '../../util/content.ts';
import { isAggregatedRole } from '../desired.ts';
import { writeMerged } from './guarded-write.ts';
import { lastAppliedFields } from './last-applied.ts';
import { fieldsOwnedBy } from '../../util/field-sets.ts';
import { isKubernetesOwn } from '../ownership/managed-fields.ts';
import { threeWayMerge, type MergeOptions } from '../merge/merge.ts';
import { withoutStaleMirrors } from '../merge/mirrored-fields.ts';
import { withoutKeptReplicas } from '../replicas.ts';

const NO_SCHEMA = { root: '', definitions: {} };

/** `top` laid over `live`, as a strategic merge patch does it: a null removes, and so does setting an alternative. */
export async function overlay(
  { resource, call }: Attempt,
  live: JsonObject,
  top: WireObject,
  options: MergeOptions = {},
) {
  const kind = await resource.described(call.signal);
  const { merged, ambiguous } = threeWayMerge(kind.schema, live, top, {
    removes: ({ why }) => why === 'alternative',
    ...options,
  });
  return { merged: withoutStaleMirrors(kind, live, top, merged) as WireObject, ambiguous };
}

/** The desired object with the annotation that kubectl keeps it in, which has no generated value. */
function annotated(attempt: Attempt): WireObject {
  const { desired } = attempt;
  const declared = withoutKeptReplicas(attempt, withoutKeys(desired, generatedKeys(desired)));
  const record = `${stringifyJson(sortKeys(declared))}\n`;
  return withMetadata(desired, { annotations: { ...desired.metadata.annotations, [LAST_APPLIED]: record } });
}

export const firstClientApply = async (attempt: Attempt): Promise<WireObject> =>
  (await overlay(attempt, {}, annotated(attempt))).merged;

/** Three-way, with the annotation that kubectl uses. It is merged here, as the server's strategic merge loses ports. */
export const clientApply: Strategy = async (attempt, live) => {
  if (!live) return create(attempt, await firstClientApply(attempt));
  const { schema } = await attempt.resource.described(attempt.call.signal);
  const ours = lastAppliedFields(attempt, schema, live);
  return writeMerged(attempt, live, (await overlay(attempt, live, annotated(attempt), { ours })).merged);
};

/** What a patch of the chosen type would make of the object. */
export async function predictPatch(attempt: Attempt, live: JsonObject) {
  const { resource, desired, options, call } = attempt;
  const isStrategic = options.patchType !== 'merge' && !(await resource.described(call.signal)).custom;
  if (isStrategic) return overlay(attempt, live, desired, { removes: undefined });
  return { merged: threeWayMerge(NO_SCHEMA, live, desired, {}).merged as WireObject, ambiguous: false };
}

/** Only the server knows what a directive such as `$patch` does. */
const hasPatchDirective = (body: WireObject) => /"\$(patch|retainKeys|\w+\/)/.test(stringifyJson(body));

export const patch: Strategy = async (attempt, live) => {
  const { resource, address, desired, options, call, guard } = attempt;
  const { merged, ambiguous } = await predictPatch(attempt, live ?? {});
  if (!live) return create(attempt, merged);
  if (ambiguous || isLocal(attempt) || (guard === 'content' && !hasPatchDirective(desired)))
    return writeMerged(attempt, live, merged);
  const request = { body: onlyIfStill(live, desired), check: options.check, repeatable: mayRepeat(address, options) };
  return patchAs(
    options.patchType ? [options.patchType] : defaultPatchTypes(resource),
    resource,
    address,
    request,
    call,
  );
};

/** As `put`, by a patch of what differs. */
export function patchToMatch(attempt: Attempt, live: WireObject, body: WireObject): Promise<Written> {
  const serverMetadata = Object.fromEntries(
    Object.entries(live.metadata).filter(([key]) => SERVER_METADATA.includes(key)),
  );
  const keepsStatus =
    'status' in live && (attempt.guard === 'content' || attempt.resource.kind.subresources.includes('status'));
  return writeMerged(attempt, live, {
    ...(keepsStatus && { status: live.status }),
    ...withMetadata(body, serverMetadata),
  });
}

/** Replaces the object, on condition that it is still `live`. */
export async function put(attempt: Attempt, live: WireObject, body: WireObject): Promise<Written> {
  const whole = () => send(attempt, { how: 'update', body: onlyIfStill(live, body) });
  if (isLocal(attempt)) return patchToMatch(attempt, live, body);
  if (attempt.guard !== 'content') return whole();
  return patchToMatch(attempt, live, body).catch((error: unknown) => {
    // To replace takes the right to update, and not the right to patch.
    if (error instanceof ForbiddenError) return whole();
    throw error;
  });
}

export const replace: Strategy = async (attempt, live) => {
  const { resource, desired } = attempt;
  if (!live) return create(attempt);
  try {
    return await put(
      attempt,
      live,
      isAggregatedRole(resource.kind, desired) ? { ...desired, rules: live.rules } : desired,
    );
  } catch (error) {
    if (!isRefusedByValidation(error) || !live.metadata.managedFields) throw error;
    // What Kubernetes generated, such as a Job's selector or a claim's volume, may be both required and immutable.
    const theirs = live.metadata.managedFields.filter(isKubernetesOwn);
    const ours = live.metadata.managedFields.filter((entry) => !isKubernetesOwn(entry));
    const owners = {
      ours: fieldsOwnedBy(ours),
      theirs: fieldsOwnedBy(theirs),
      recorded: fieldsOwnedBy([...ours, ...theirs]),
    };
    return put(attempt, live, (await overlay(attempt, live, desired, { ...owners, storesNull: true })).merged);
  }
};
