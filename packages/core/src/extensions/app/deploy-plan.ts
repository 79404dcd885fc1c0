import type { Plan, Protection, Target } from '../../entry/client.ts';
import { readTarget } from '../../manifest.ts';
import { digestOf, shortHash } from '../../util/digest.ts';
import type { WireObject } from '../../util/object.ts';
import { mapInTurns } from '../../util/turns.ts';
import { PART_OF, type AppContext } from './applyset.ts';
import { runsAgain } from './failed-jobs.ts';
import { Declared, formerManagers, objectKey } from './inventory.ts';
import { failForeign, failUnreadableOptions, findFault, warnOfHelmRecords } from './ownership.ts';
import { protect } from './protection.ts';
import { NO_RECORD, RecordStore, type AppRecord, type InventoryEntry } from './record.ts';
import { toSetOptions, type RollOutOptions } from './roll-out-options.ts';

/** Some objects, beside the application's record and what is stored. */
export interface DeployPlan {
  app: AppContext;
  store: RecordStore;
  record: AppRecord;
  plan: Plan;
  declared: Declared[];
  protection: Protection;
  /** The objects of a stored revision that can no longer be written at all, as when their kind has gone. */
  unusable: WireObject[];
  /** The entries of the inventory that are no longer declared. */
  leftovers: InventoryEntry[];
  /** The same for the same objects in any order. */
  digest: string;
}

function findUnusable(stored: WireObject[], plan: Plan): WireObject[] {
  const usable = new Set(plan.objects.map(({ target }) => objectKey(target)));
  return stored.filter((object) => !usable.has(objectKey(readTarget(object))));
}

/** Reads, and writes nothing. A failure stays on its object. */
export async function planDeploy(app: AppContext, objects: object[], options: RollOutOptions): Promise<DeployPlan> {
  const store = new RecordStore(app);
  const reading = store.read(options.signal).then((record = NO_RECORD) => ({
    record,
    entries: new Map(record.inventory.map((entry) => [objectKey(entry), entry])),
  }));
  const isLabelled = async (target: Target) => (await reading).entries.get(objectKey(target))?.uid !== undefined;
  const planning = { ...toSetOptions(options), namespace: app.namespace, labels: { [PART_OF]: app.id }, isLabelled };
  const [{ record, entries }, plan] = await Promise.all([reading, app.cluster.plan(objects, planning)]);
  for (const object of plan.objects) {
    const fault = findFault(app, object);
    if (fault) object.fail(fault);
  }

  const declared = await mapInTurns(plan.objects, (object) => {
    const key = objectKey(object.target);
    object.adopt(formerManagers(object, record, entries.get(key)));
    const one = new Declared(app, object, entries.get(key));
    if (one.isApplied && !runsAgain(object, options)) object.skip();
    entries.delete(key);
    return one;
  });
  const unusable = options.restores === undefined ? [] : findUnusable(objects as WireObject[], plan);
  const digests = [
    ...(await mapInTurns(plan.objects, (object) => object.digest + object.fieldManager)),
    ...unusable.map((object) => digestOf(object) + options.fieldManager),
  ];
  return {
    app,
    store,
    record,
    plan,
    declared,
    protection: protect(app, record, plan.objects),
    unusable,
    leftovers: [...entries.values()],
    digest: shortHash(digests.sort().join()),
  };
}

/**
 * Throws for all that can be known to be wrong before the first write, even under `continueOnError`. A rollback goes on
 * with the objects that it can restore.
 */
export async function planOrRefuse(app: AppContext, objects: object[], options: RollOutOptions): Promise<DeployPlan> {
  const isRestoring = options.restores !== undefined && options.continueOnError !== false;
  const planned = await planDeploy(app, objects, { ...options, continueOnError: isRestoring });
  if (options.restores === undefined) failUnreadableOptions(planned.plan.objects);
  await failForeign(app, planned.plan.objects, options.adopt);
  if (!isRestoring || options.signal?.aborted) planned.plan.throwIfFailed();
  warnOfHelmRecords(app, planned.plan.objects);
  return planned;
}
