import type { Written } from '../../api/write.ts';
import { InvalidError, PerkindError } from '../../util/errors.ts';
import { fencesOnly } from '../../util/fence.ts';
import { sameJson } from '../../util/json.ts';
import { withMetadata, type ManagedFieldsEntry, type WireObject } from '../../util/object.ts';
import { toProblem } from '../../schema/unknown-fields.ts';
import { validateWire } from '../../schema/validate.ts';
import { formatPath } from '../../util/text.ts';
import { create, dryRun, ourManagers, type Attempt } from '../attempt.ts';
import { findBlockers, isRefusedByValidation } from './blockers.ts';
import { declaredFields, readFieldSet, union } from '../ownership/field-set.ts';
import { writeMerged } from './guarded-write.ts';
import { lastAppliedFields, withoutLastApplied } from './last-applied.ts';
import { atVersion, isOwnApply, sortEntries, toOwners } from '../ownership/managed-fields.ts';
import { threeWayMerge, type Leftover } from '../merge/merge.ts';
import { withoutStaleMirrors } from '../merge/mirrored-fields.ts';
import { refuseTakenFields, takenFields, warnOfTakenFields } from '../ownership/taken-fields.ts';
import { retryOnConflict } from '../../util/retry.ts';
import { saysUndecodable } from '../../util/server-messages.ts';

// An apply that is merged here, for where the server's own cannot do it. One write changes the content, so that its dry
// run predicts it exactly. A second records the fields as an apply would have, so that the next can be the server's.

/** The entry that a server-side apply of `body` would leave. */
async function applyEntry({ resource, call }: Attempt, body: WireObject, ours: ManagedFieldsEntry[]) {
  const fieldsV1 = declaredFields((await resource.described(call.signal)).schema, body);
  const entry = { manager: resource.session.fieldManager, operation: 'Apply', apiVersion: resource.apiVersion };
  const same = ours.find(
    (old) =>
      isOwnApply(old, [entry.manager]) &&
      old.apiVersion === entry.apiVersion &&
      sameJson(readFieldSet(old.fieldsV1), fieldsV1),
  );
  return same ?? { ...entry, time: new Date().toISOString().replace(/\.\d+/, ''), fieldsType: 'FieldsV1', fieldsV1 };
}

/** How often the record of our fields is tried again, when a controller has answered our write at once. */
const RECORD_TRIES = 4;

/** Makes `entry` all that we own in this state of the object. */
async function writeEntry(attempt: Attempt, stored: WireObject, entry: ManagedFieldsEntry, gone: ManagedFieldsEntry[]) {
  let object = stored;
  for (const unifiesVersions of [false, true]) {
    const { ours, clientApply, theirs } = sortEntries(object, ourManagers(attempt));
    if (ours.every(({ operation, time }) => operation === 'Apply' && time === entry.time)) {
      if (ours.length || !Object.keys(entry.fieldsV1 ?? {}).length) break;
    }
    const kept = [...clientApply, ...theirs].filter((other) => !gone.some((old) => sameJson(old, other)));
    const managedFields = [...(unifiesVersions ? atVersion(kept, attempt.resource.apiVersion) : kept), entry];
    ({ object } = await writeMerged(attempt, object, withMetadata(object, { managedFields })));
  }
  return object;
}

/** The stored state, unless somebody has changed what we wrote. Whoever does takes it from our entries. */
async function readIfStillOurs(attempt: Attempt, written: WireObject): Promise<WireObject | undefined> {
  const { resource, call } = attempt;
  const now = await resource.find({ namespace: written.metadata.namespace, name: written.metadata.name }, call);
  const ours = (object: WireObject) => [object.metadata.uid, sortEntries(object, ourManagers(attempt)).ours];
  return now && sameJson(ours(now), ours(written)) ? now : undefined;
}

/** The server books a patch as an update, defaults included. This makes `entry` all that we own. */
async function recordAsApplied(
  attempt: Attempt,
  written: Written,
  entry: ManagedFieldsEntry,
  gone: ManagedFieldsEntry[],
): Promise<Written> {
  if (attempt.options.check) return written;
  const call = { warn() {}, known: attempt.call.known, signal: fencesOnly(attempt.call.signal) };
  const finishing = { ...attempt, statusIsBusy: true, call };
  let stored = written.object;
  async function readAgain(conflict: unknown): Promise<void> {
    const latest = await readIfStillOurs(finishing, written.object).catch(() => undefined);
    if (!latest) throw conflict;
    stored = latest;
  }
  try {
    const write = () => writeEntry(finishing, stored, entry, gone);
    const object = await retryOnConflict(write, { tries: RECORD_TRIES, beforeRetry: readAgain });
    if (stored === written.object) return { ...written, object };
    // What others have written meanwhile is no part of our change.
    return { ...written, object: withMetadata(written.object, { managedFields: object.metadata.managedFields }) };
  } catch (error) {
    if (!(error instanceof PerkindError)) throw error;
    // The content is written, and the next apply finds the record unfinished.
    return written;
  }
}

/** A patch with a value of the wrong type is refused in Go's words, with the whole object quoted. */
async function nameWrongTypes({ resource, call }: Attempt, body: WireObject, error: unknown): Promise<never> {
  if (!(error instanceof InvalidError) || !saysUndecodable(error.status.message ?? '')) throw error;
  const kind = await resource.described(call.signal);
  const problems = (await validateWire(kind, body, false)).map((problem) => toProblem(kind, problem));
  throw problems.length ? new InvalidError(error.target, { ...error.status, code: error.code }, problems) : error;
}

export async function createAsApplied(attempt: Attempt, body: WireObject): Promise<Written> {
  return recordAsApplied(attempt, await create(attempt, body), await applyEntry(attempt, body, []), []);
}

/** `body` is the desired object less the nulls that mean "absent". */
export async function mergeApply(attempt: Attempt, live: WireObject, body: WireObject): Promise<Written> {
  const { resource, desired, options, call } = attempt;
  const managers = ourManagers(attempt);
  const kind = await resource.described(call.signal);
  const entries = sortEntries(live, managers);
  const owners = toOwners(entries);
  const ours = union([owners.ours, lastAppliedFields(attempt, kind.schema, live)]);
  const entry = await applyEntry(attempt, body, entries.ours);
  const isRecorded = sameJson([...entries.ours, ...entries.clientApply], [entry]);
  const managedFields = isRecorded ? live.metadata.managedFields : [...entries.theirs, entry];

  const leftovers: Leftover[] = [];
  function mergeWithout(blockers: Leftover[]): WireObject {
    const paths = new Set(blockers.map(({ path }) => formatPath(path)));
    const removes = (leftover: Leftover) =>
      paths.size ? paths.has(formatPath(leftover.path)) : !leftovers.push(leftover);
    const { merged } = threeWayMerge(kind.schema, withoutLastApplied(live), desired, {
      ...owners,
      ours,
      storesNull: true,
      removes,
    });
    return withMetadata(withoutStaleMirrors(kind, live, body, merged) as WireObject, { managedFields });
  }

  async function write(merged: WireObject): Promise<Written> {
    if (options.conflicts === 'fail')
      refuseTakenFields(
        attempt,
        takenFields(live, (await writeMerged(dryRun(attempt), live, merged)).object, managers),
      );
    return writeMerged(attempt, live, merged);
  }

  const tryWithout = (blockers: Leftover[]) =>
    writeMerged(dryRun(attempt), live, mergeWithout(blockers)).then(
      () => undefined,
      (error: unknown) => (isRefusedByValidation(error) ? error : Promise.reject(error as Error)),
    );

  const written = await write(mergeWithout([])).catch(async (error: unknown) => {
    if (!isRefusedByValidation(error)) return nameWrongTypes(attempt, body, error);
    const history = { isCustom: kind.custom === true, wasApplied: ours !== undefined };
    return write(mergeWithout(await findBlockers(leftovers, error, history, tryWithout)));
  });
  warnOfTakenFields(attempt, takenFields(live, written.object, managers));
  return recordAsApplied(attempt, written, entry, entries.clientApply);
}
