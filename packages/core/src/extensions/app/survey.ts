import { ObjectSet } from '../../client/object-set.ts';
import { readStored, type Protection } from '../../client/stored-objects.ts';
import type { SurveyedObject, SurveyedSet } from '../../client/surveyed-set.ts';
import { readTarget } from '../../manifest.ts';
import type { WireObject } from '../../util/object.ts';
import { mapInTurns } from '../../util/turns.ts';
import { givenTimeout } from '../../util/time.ts';
import { memberSelector, PART_OF, type AppContext } from './applyset.ts';
import { runsAgain } from './failed-jobs.ts';
import { Declared, digestOf, formerManagers, objectKey, shortHash } from './inventory.ts';
import { failForeign, failUnreadableOptions, findFault, warnOfHelmRecords } from './ownership.ts';
import { protect } from './protection.ts';
import { NO_RECORD, RecordStore, type AppRecord, type InventoryEntry } from './record.ts';
import type { RollOutOptions } from './roll-out-options.ts';
import type { DeployOptions } from './types.ts';

/** Some objects, beside the application's record and what is stored. */
export interface Survey {
  app: AppContext;
  store: RecordStore;
  record: AppRecord;
  set: SurveyedSet;
  declared: Declared[];
  protection: Protection;
  /** The objects of a stored revision that can no longer be written at all, as when their kind has gone. */
  unusable: WireObject[];
  /** The entries of the inventory that are no longer declared. */
  leftovers: InventoryEntry[];
  /** The same for the same objects in any order. */
  digest: string;
}

/** An object may be there already, though the version at which it is declared is only about to be served. */
async function readAtOtherVersions(app: AppContext, objects: SurveyedObject[], options: DeployOptions) {
  const unread = objects.filter(({ wasRead, hasFailed }) => !wasRead && !hasFailed);
  if (!unread.length || options.signal?.aborted) return;
  const found = await readStored(
    app.cluster,
    unread.map(({ target }) => target),
    memberSelector(app),
    options,
  );
  for (const [index, object] of unread.entries()) {
    const stored = found[index];
    if (stored instanceof Error) object.fail(stored);
    else object.atOtherVersion = stored?.live;
  }
}

function findUnusable(stored: WireObject[], set: SurveyedSet): WireObject[] {
  const usable = new Set(set.objects.map(({ target }) => objectKey(target)));
  return stored.filter((object) => !usable.has(objectKey(readTarget(object))));
}

/** Reads, and writes nothing. A failure stays on its object. */
export async function survey(app: AppContext, objects: object[], options: RollOutOptions): Promise<Survey> {
  const store = new RecordStore(app);
  const resolving = { ...options, namespace: app.namespace, timeout: givenTimeout(options) };
  const [record = NO_RECORD, set] = await Promise.all([
    store.read(options.signal),
    ObjectSet.resolve(app.cluster, objects, resolving).then((found) => found.survey(options, { [PART_OF]: app.id })),
  ]);
  for (const object of set.objects) {
    const fault = findFault(app, object);
    if (fault) object.fail(fault);
    object.lastSeen = options.earlier?.get(objectKey(object.target))?.latest;
  }

  const entries = new Map(record.inventory.map((entry) => [objectKey(entry), entry]));
  await set.readLive(memberSelector(app), ({ target }) => entries.get(objectKey(target))?.uid !== undefined, options);
  await readAtOtherVersions(app, set.objects, options);
  const declared = await mapInTurns(set.objects, (object) => {
    const key = objectKey(object.target);
    object.adopt(formerManagers(object, record, entries.get(key)));
    const one = new Declared(app, object, entries.get(key), options.adopt);
    if (one.isApplied && !runsAgain(object, options)) object.skipWrite();
    entries.delete(key);
    return one;
  });
  const unusable = options.restores === undefined ? [] : findUnusable(objects as WireObject[], set);
  const digests = [
    ...declared.map(({ digest, object }) => digest + object.fieldManager),
    ...unusable.map((object) => digestOf(object) + options.fieldManager),
  ];
  return {
    app,
    store,
    record,
    set,
    declared,
    protection: protect(app, record, set.objects, options.signal),
    unusable,
    leftovers: [...entries.values()],
    digest: shortHash(digests.sort().join()),
  };
}

/**
 * Throws for all that can be known to be wrong before the first write, even under `continueOnError`. A rollback goes on
 * with the objects that it can restore.
 */
export async function surveyOrRefuse(app: AppContext, objects: object[], options: RollOutOptions): Promise<Survey> {
  const isRestoring = options.restores !== undefined && options.continueOnError !== false;
  const found = await survey(app, objects, { ...options, continueOnError: isRestoring });
  if (options.restores === undefined) failUnreadableOptions(found.set.objects);
  await failForeign(app, found.set.objects, options.adopt);
  if (!isRestoring || options.signal?.aborted) found.set.refuseFailures(options.signal);
  warnOfHelmRecords(app, found.set.objects);
  return found;
}
