import { givenTimeout } from '../../client/for-extensions.ts';
import { ObjectSet } from '../../client/object-set.ts';
import type { SurveyedSet } from '../../client/surveyed-set.ts';
import { memberSelector, PART_OF, type AppContext } from './applyset.ts';
import { Declared, formerManagers, objectKey, shortHash } from './inventory.ts';
import { findFault } from './ownership.ts';
import { NO_RECORD, RecordStore, type AppRecord, type InventoryEntry } from './record.ts';
import type { DeployOptions } from './types.ts';

/** Some objects, beside the application's record and what is stored. */
export interface Survey {
  app: AppContext;
  store: RecordStore;
  record: AppRecord;
  set: SurveyedSet;
  declared: Declared[];
  /** The entries of the inventory that are no longer declared. */
  leftovers: InventoryEntry[];
  /** The same for the same objects in any order. */
  digest: string;
}

/** Reads, and writes nothing. A failure stays on its object. */
export async function survey(app: AppContext, objects: object[], options: DeployOptions): Promise<Survey> {
  const store = new RecordStore(app);
  const resolving = { ...options, namespace: app.namespace, timeout: givenTimeout(options) };
  const [record = NO_RECORD, set] = await Promise.all([
    store.read(options.signal),
    ObjectSet.resolve(app.cluster, objects, resolving).then((found) => found.survey(options, { [PART_OF]: app.id })),
  ]);
  for (const object of set.objects) {
    const fault = findFault(app, object);
    if (fault) object.fail(fault);
  }

  const entries = new Map(record.inventory.map((entry) => [objectKey(entry), entry]));
  await set.readLive(memberSelector(app), ({ target }) => entries.get(objectKey(target))?.uid !== undefined, options);
  const declared = set.objects.map((object) => {
    const key = objectKey(object.target);
    object.adopt(formerManagers(object, record, entries.get(key)));
    const one = new Declared(app, object, entries.get(key), options.adopt);
    if (one.isApplied) object.skipWrite();
    entries.delete(key);
    return one;
  });
  const digests = declared.map(({ digest, object }) => digest + object.fieldManager);
  return {
    app,
    store,
    record,
    set,
    declared,
    leftovers: [...entries.values()],
    digest: shortHash(digests.sort().join()),
  };
}
