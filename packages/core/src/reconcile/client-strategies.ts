import { defaultPatchTypes, patchAs } from '../api/patch.ts';
import { foldStringData, isSecret } from '../api/secrets.ts';
import type { Written } from '../api/write.ts';
import { asObject, parseJson, sortKeys, stringifyJson, type JsonObject } from '../json.ts';
import { LAST_APPLIED, withMetadata, type WireObject } from '../object.ts';
import { describeTarget } from '../wording.ts';
import { create, onlyIfStill, send, type Attempt, type Strategy } from './attempt.ts';
import { isAggregatedRole } from './desired.ts';
import { mergePatch, threeWayMerge } from './merge.ts';

function lastAppliedOf({ resource, address, call }: Attempt, live: WireObject): JsonObject {
  try {
    const last = asObject(parseJson(live.metadata.annotations?.[LAST_APPLIED] || '{}'));
    return isSecret(resource.kind) ? foldStringData(last, resource.target(address)) : last;
  } catch {
    call.warn(
      `${describeTarget(resource.target(address))}: its last-applied annotation cannot be read, so no field is removed this time`,
    );
    return {};
  }
}

async function sendMerged(attempt: Attempt, live: WireObject, merged: JsonObject): Promise<Written> {
  const patch = mergePatch(live, merged) as WireObject;
  return Object.keys(patch).length
    ? send(attempt, { how: 'merge', body: onlyIfStill(live, patch) })
    : { object: live, created: false };
}

/** Three-way, with the annotation that kubectl uses. It is merged here, as the server's strategic merge loses ports. */
export const clientApply: Strategy = async (attempt, live) => {
  const { resource, desired } = attempt;
  const record = `${stringifyJson(sortKeys(desired))}\n`;
  const annotated = withMetadata(desired, { annotations: { ...desired.metadata.annotations, [LAST_APPLIED]: record } });
  if (!live) return create(attempt, annotated);
  const { schema } = await resource.described();
  // A manifest saved from a server carries fields that are not for us to remove.
  const { status, metadata, ...last } = lastAppliedOf(attempt, live);
  const { labels, annotations, finalizers, ownerReferences } = asObject(metadata);
  const declared = {
    ...last,
    ...(!resource.kind.subresources.includes('status') && { status }),
    metadata: { labels, annotations, finalizers, ownerReferences },
  };
  return sendMerged(attempt, live, threeWayMerge(schema, live, annotated, declared).merged);
};

export const patch: Strategy = async (attempt, live) => {
  if (!live) return create(attempt);
  const { resource, address, desired, plan, call } = attempt;
  const types = plan.patchTypes ?? defaultPatchTypes(resource);
  if (types[0] === 'strategic') {
    const { schema, custom } = await resource.described();
    const { merged, ambiguous } = threeWayMerge(schema, live, desired, {});
    if (ambiguous && !custom) return sendMerged(attempt, live, merged);
  }
  return patchAs(
    types,
    resource,
    address,
    { body: onlyIfStill(live, desired), check: plan.check, repeatable: true },
    call,
  );
};

export const replace: Strategy = (attempt, live) => {
  const { resource, desired } = attempt;
  if (!live) return create(attempt);
  return send(attempt, {
    how: 'update',
    body: onlyIfStill(live, isAggregatedRole(resource.kind, desired) ? { ...desired, rules: live.rules } : desired),
  });
};
