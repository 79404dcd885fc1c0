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
import { atVersion, readFieldSet, union } from '../../util/field-sets.ts';
import { declaredFields } from '../ownership/field-set.ts';
import { writeMerged } from './guarded-write.ts';
import { lastAppliedFields, withoutLastApplied } from './last-applied.ts';
import { isOwnApply, sortEntries, toOwners } from '../ownership/managed-fields.ts';
import { threeWayMerge, type Leftover } from '../merge/merge.ts';
import { withoutStaleMirrors } from '../merge/mirrored-fields.ts';
import { refuseTakenFields, takenFields, warnOfTakenFields } from '../ownership/taken-fields.ts';
import { withoutKeptReplicas } from '../replicas.ts';
import { retryOnConflict } from '../../util/retry.ts';
import { saysUndecodable } from '../../util/server-messages.ts';
import { timestamp } from '../../util/time.ts';

// An apply that is merged here, for where the server's own cannot do it. One write changes the content, so that its dry
// run predicts it exactly. A second records the fields as an apply would have, so that the next can be the server's.

/** The entry that a server-side apply of `body` would leave. */
async function applyEntry(attempt: Attempt, body: WireObject, ours: ManagedFieldsEntry[]) {
  const { resource, call } = attempt;
  const fieldsV1 = declaredFields((await resource.described(call.signal)).schema, withoutKeptReplicas(attempt, body));
  const entry = { manager: resource.session.fieldManager, operation: 'Apply', apiVersion: resource.apiVersion };
  const same = ours.find(
    (old) =>
      isOwnApply(old, [entry.manager]) &&
      old.apiVersion === entry.apiVersion &&
      sameJson(readFieldSet(old.fieldsV1), fieldsV1),
  );
  return same ?? { ...entry, time: timestamp(), fieldsType: 'FieldsV1', fieldsV1 };
}

/** How often the record of our fields is tried again, when a controller has answered our write at once. */
const RECORD_TRIES = 4;

/** Makes `entry` all that we own in this state of the object. */
async function writeEntry(attempt: Attempt, stored: WireObject, entry: ManagedFieldsEntry, gone: ManagedFieldsEntry[]) {
  const managers = ourManagers(attempt);

  function isRecorded(object: WireObject): boolean {
    const { ours } = sortEntries(object, managers);
    // The server keeps no entry that has no fields.
    if (!ours.length) return !Object.keys(entry.fieldsV1 ?? {}).length;
    return ours.every(({ operation, time }) => operation === 'Apply' && time === entry.time);
  }

  function othersEntries(object: WireObject): ManagedFieldsEntry[] {
    const { clientApply, theirs } = sortEntries(object, managers);
    return [...clientApply, ...theirs].filter((other) => !gone.some((old) => sameJson(old, other)));
  }

  const record = async (object: WireObject, others: ManagedFieldsEntry[]) =>
    (await writeMerged(attempt, object, withMetadata(object, { managedFields: [...others, entry] }))).object;

  if (isRecorded(stored)) return stored;
  const object = await record(stored, othersEntries(stored));
  if (isRecorded(object)) return object;
  // The server ignores new entries while it cannot convert one of the others from its version.
  return record(object, atVersion(othersEntries(object), attempt.resource.apiVersion));
}

/** The stored object, unless somebody has changed a field that we wrote, which would show in our entries. */
async function readIfStillOurs(attempt: Attempt, written: WireObject): Promise<WireObject | undefined> {
  const { resource, call } = attempt;
  const now = await resource.find({ namespace: written.metadata.namespace, name: written.metadata.name }, call);
  const ours = (object: WireObject) => [object.metadata.uid, sortEntries(object, ourManagers(attempt)).ours];
  return now && sameJson(ours(now), ours(written)) ? now : undefined;
}

/** The server records a patch as an update, defaults included. This replaces that record by `entry`. */
async function recordAsApplied(
  attempt: Attempt,
  written: Written,
  entry: ManagedFieldsEntry,
  gone: ManagedFieldsEntry[],
): Promise<Written> {
  if (attempt.options.check) return written;
  const call = { warn() {}, known: attempt.call.known, signal: fencesOnly(attempt.call.signal) };
  const finishing: Attempt = { ...attempt, guard: 'content', call };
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

  function mergeWithout(blockers: Leftover[]): { object: WireObject; leftovers: Leftover[] } {
    const paths = new Set(blockers.map(({ path }) => formatPath(path)));
    const { merged, leftovers } = threeWayMerge(kind.schema, withoutLastApplied(live), desired, {
      ...owners,
      ours,
      storesNull: true,
      removes: ({ path }) => paths.has(formatPath(path)),
    });
    const object = withMetadata(withoutStaleMirrors(kind, live, body, merged) as WireObject, { managedFields });
    return { object, leftovers };
  }

  async function write(merged: WireObject): Promise<Written> {
    if (options.conflicts === 'fail')
      refuseTakenFields(
        attempt,
        takenFields(live, (await writeMerged(dryRun(attempt), live, merged)).object, managers),
      );
    return writeMerged(attempt, live, merged);
  }

  async function tryWithout(blockers: Leftover[]): Promise<InvalidError | undefined> {
    try {
      await writeMerged(dryRun(attempt), live, mergeWithout(blockers).object);
      return undefined;
    } catch (error) {
      if (isRefusedByValidation(error)) return error;
      throw error;
    }
  }

  const { object, leftovers } = mergeWithout([]);
  const written = await write(object).catch(async (error: unknown) => {
    if (!isRefusedByValidation(error)) return nameWrongTypes(attempt, body, error);
    const history = { isCustom: kind.custom === true, wasDeclared: ours !== undefined };
    const blockers = await findBlockers(leftovers, error, history, tryWithout);
    return write(mergeWithout(blockers).object);
  });
  warnOfTakenFields(attempt, takenFields(live, written.object, managers));
  return recordAsApplied(attempt, written, entry, entries.clientApply);
}
