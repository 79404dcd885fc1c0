import { judgeReadiness } from '../../client/for-extensions.ts';
import type { SurveyedObject } from '../../client/surveyed-set.ts';
import type { SetEntry } from '../../index.ts';
import { ConfigError } from '../../util/errors.ts';
import type { AppContext } from './applyset.ts';
import { toRevision } from './history.ts';
import { objectKey, toTarget } from './inventory.ts';
import { noSuchApp, RecordStore, type StoredRevision } from './record.ts';
import { readRevision } from './revisions.ts';
import { writeOptions } from './roll-out.ts';
import { survey } from './survey.ts';
import type { AppStatus, ObjectStatus } from './types.ts';

function objectStatus(predicted: SetEntry, object: SurveyedObject | undefined): ObjectStatus {
  const { changed, diff, error } = predicted;
  const unseen = { state: 'pending', reason: error && !object?.wasRead ? 'it cannot be read' : 'it does not exist' };
  const { state, reason } = object?.live ? judgeReadiness(object.kind, object.live) : unseen;
  const ready = state === 'ready';
  const drift = { drifted: changed || error !== undefined, diff, error: error?.message };
  return { ...toTarget(predicted), ready, reason: ready ? undefined : reason, ...drift };
}

/** An unfinished revision may not be stored whole. */
const readIfStored = (app: AppContext, revision: StoredRevision, signal: AbortSignal | undefined) =>
  readRevision(app, revision, signal).catch((error: unknown) => {
    if (revision.status === 'unfinished' && error instanceof ConfigError) return undefined;
    throw error;
  });

export async function status(app: AppContext, signal: AbortSignal | undefined): Promise<AppStatus> {
  const record = await new RecordStore(app).read(signal);
  if (!record) throw noSuchApp(app);
  const revision = record.revisions.findLast(({ status }) => status !== 'unfinished') ?? record.revisions.at(-1);
  // The inventory's fingerprints are of the fields of whoever deployed it.
  const options = { check: true, continueOnError: true, signal, fieldManager: revision?.fieldManager };
  const stored = revision ? await readIfStored(app, revision, signal) : [];
  const found = await survey(app, stored ?? [], options);
  const surveyed = new Map(found.set.objects.map((object) => [objectKey(object.target), object]));
  const { results } = await found.set.ensure(writeOptions(found, options));
  const objects = results.map((entry) => objectStatus(entry, surveyed.get(objectKey(entry))));
  const declared = new Set(results.map(objectKey));
  return {
    name: app.name,
    namespace: app.namespace,
    revision: revision && toRevision(revision),
    ready: stored !== undefined && objects.every(({ ready }) => ready),
    drifted: objects.some(({ drifted }) => drifted),
    objects,
    retained: found.leftovers.filter((entry) => stored && !declared.has(objectKey(entry))).map(toTarget),
  };
}
