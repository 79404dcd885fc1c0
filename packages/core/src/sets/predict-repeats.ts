import { withoutSchema } from '../api/discovery.ts';
import { write } from '../api/write.ts';
import { getOwn, isList, isObject, mapValues, sameJson, type JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { ApplyOptions } from '../apply/attempt.ts';
import { loadLocalWrites, markPredicted, withFallback } from '../apply/predict.ts';
import { buildResult, type WireResult } from '../apply/result/diff.ts';
import { union, type FieldSet } from '../util/field-sets.ts';
import { declaredFields } from '../apply/ownership/field-set.ts';
import { mergePatch } from '../apply/strategy/guarded-write.ts';
import { threeWayMerge } from '../apply/merge/merge.ts';
import type { Resolved } from './schedule.ts';

/** Stands for a null while patches are merged, as the merge would act on it. */
const NULL = Symbol('null');

function swap(value: unknown, from: unknown, to: unknown): unknown {
  if (isObject(value)) return mapValues(value, (inner) => swap(inner, from, to));
  return isList(value) ? value.map((item) => swap(item, from, to)) : value === from ? to : value;
}

/** One patch with the effect of several. */
async function combinePatches(
  { resource }: Resolved,
  patches: WireObject[],
  options: ApplyOptions,
): Promise<WireObject> {
  const kind = await resource.described();
  const mergesLists = !kind.custom && options.patchType !== 'merge';
  const { schema } = mergesLists ? kind : withoutSchema(kind);
  const combined = patches
    .map((patch) => swap(patch, null, NULL) as JsonObject)
    .reduce(
      (earlier, patch) => threeWayMerge(schema, earlier, patch, { removes: ({ why }) => why === 'alternative' }).merged,
    );
  return swap(combined, NULL, null) as WireObject;
}

/** The declared fields that differ from the stored ones. An apply takes these from whoever else owns them. */
function differingFields(declared: JsonObject, stored: JsonObject): JsonObject {
  const entries = Object.entries(declared).flatMap(([key, value]): [string, unknown][] => {
    const current = getOwn(stored, key);
    if (!isObject(value) || !isObject(current)) return sameJson(value, current) ? [] : [[key, value]];
    const inner = differingFields(value, current);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

/** What an occurrence would leave, after the earlier ones. A dry run alone cannot tell, as it starts from the stored object. */
export async function predictAfter(
  earlier: WireObject[],
  member: Resolved,
  desired: WireObject,
  options: ApplyOptions,
  dryRun: (desired: WireObject) => Promise<WireResult>,
): Promise<WireResult> {
  const { resource, target } = member;
  if (!earlier.length || options.strategy === 'replace') return dryRun(desired);
  if (options.strategy === 'patch') return dryRun(await combinePatches(member, [...earlier, desired], options));

  const alone = await dryRun(desired);
  const { previous: stored, object: predicted } = alone;
  if (!stored || !predicted || alone.action === 'recreated') return alone;
  // An apply also removes what an earlier occurrence made ours, and this one does not declare.
  const { schema } = await resource.described();
  const taken = earlier.map((fields) =>
    options.strategy === 'client-apply' ? fields : differingFields(fields, stored),
  );
  const without = (ours: FieldSet | undefined) => threeWayMerge(schema, predicted, desired, { ours }).merged;
  const remaining = without(union(taken.map((fields) => declaredFields(schema, fields))));
  if (sameJson(remaining, without(undefined))) return alone;
  // The server fills in the defaults of what was removed.
  const call = { signal: options.signal, warn() {} };
  const request = { how: 'merge', body: mergePatch(stored, remaining), check: true } as const;
  return withFallback(options, async (chosen) => {
    const { object } = await (chosen.predict === 'local'
      ? (await loadLocalWrites()).predictUpdate(
          { resource, options, call },
          stored as WireObject,
          remaining as WireObject,
        )
      : write(resource, target, request, call));
    return markPredicted(buildResult(resource.kind, stored, object, alone.warnings), chosen);
  });
}
