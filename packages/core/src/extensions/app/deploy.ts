import { ConfigError, NotFoundError } from '../../util/errors.ts';
import { errorMessage } from '../../util/text.ts';
import { anySignal } from '../../util/time.ts';
import { isOwnNamespace, type AppContext } from './applyset.ts';
import { currentWith, findRollbackTarget, lastGood } from './history.ts';
import { Lock } from './lock.ts';
import { conclude } from './outcome.ts';
import { failForeign, warnOfHelmRecords } from './ownership.ts';
import type { Leftover } from './prune-plan.ts';
import { noSuchApp, RecordStore } from './record.ts';
import { isHistorySettled } from './recording.ts';
import { readRevision } from './revisions.ts';
import { planLeftovers, rollOut, rollOutUnrecorded, writeOptions } from './roll-out.ts';
import type { RollOut, RollOutOptions } from './roll-out.ts';
import { survey, type Survey } from './survey.ts';
import type { DeployOptions, DeployResult, RollbackOptions } from './types.ts';

/** Their inventory must fit one Secret, beside that of as many old ones. */
const MOST_OBJECTS = 10_000;

/** Throws for all that can be known to be wrong before the first write, even under `continueOnError`. */
async function surveyOrRefuse(app: AppContext, objects: object[], options: DeployOptions): Promise<Survey> {
  const found = await survey(app, objects, { ...options, continueOnError: false });
  await failForeign(app, found.set.objects, options.adopt);
  found.set.refuseFailures(options.signal);
  warnOfHelmRecords(app, found.set.objects);
  return found;
}

/** The leftovers, if neither they nor anything else needs a write. */
async function findSettled(found: Survey, options: DeployOptions): Promise<Leftover[] | undefined> {
  const { record, declared, digest } = found;
  const current = currentWith(record.revisions, digest);
  if (!current || !isHistorySettled(record, options)) return undefined;
  if (!declared.every(({ isApplied, isAdopted }) => isApplied && !isAdopted)) return undefined;
  const leftovers = await planLeftovers(found, current, options);
  return leftovers.every(({ action }) => action === 'retain') ? leftovers : undefined;
}

/** The lock and the records are in the application's namespace, so that is the one object to come before them. */
async function lockOwnNamespace(found: Survey, options: DeployOptions): Promise<Lock> {
  const { app, set } = found;
  const own = set.objects.find(({ target }) => isOwnNamespace(app, target));
  if (own && !own.live) await set.writeAhead(own, writeOptions(found, options));
  return Lock.acquire(app, options).catch((error: unknown) => {
    if (!(error instanceof NotFoundError && error.status.details?.kind === 'namespaces')) throw error;
    const remedy = `create it, or declare it among the objects of ${app.name}`;
    throw new NotFoundError(
      { kind: 'Namespace', name: app.namespace },
      { ...error.status, code: 404 },
      `it does not exist; ${remedy}`,
    );
  });
}

/** Adds what the way back changed to a failed outcome, and says how that went. */
async function restoreLastGood({ app, record }: Survey, failed: RollOut, given: DeployOptions, lost: AbortSignal) {
  const good = lastGood(record.revisions);
  if (!good || good.revision === failed.revision)
    return 'Nothing was rolled back, as there is no earlier good revision';
  // Nobody has seen what this would delete, so it never loses data.
  const options = { ...given, restores: good.revision, allowDataLoss: false, appendHash: false, casing: undefined };
  options.signal = anySignal(given.signal, lost);
  try {
    const objects = await readRevision(app, good, options.signal);
    const restored = await rollOut(await surveyOrRefuse(app, objects, options), options, lost);
    failed.results = failed.results.concat(restored.results.filter(({ action }) => action !== 'unchanged'));
    conclude(restored, { signal: given.signal });
    return `Rolled back to revision ${good.revision}, as revision ${restored.revision}`;
  } catch (error) {
    return `The rollback to revision ${good.revision} failed too:\n${errorMessage(error)}`;
  }
}

function toResult(outcome: RollOut, options: DeployOptions, note?: string): DeployResult {
  const result = conclude(outcome, options, note);
  if (note) result.results.find(({ error }) => error)?.warnings.push(note);
  return { ...result, revision: outcome.revision };
}

export async function deploy(app: AppContext, objects: object[], options: RollOutOptions): Promise<DeployResult> {
  if (!objects.length)
    throw new ConfigError(`There is no object to deploy, and that would prune all of ${app.name}. To do so, remove it`);
  if (objects.length > MOST_OBJECTS)
    throw new ConfigError(`An application has at most ${MOST_OBJECTS} objects, not ${objects.length}; split it`);

  let found = await surveyOrRefuse(app, objects, options);
  const settled = await findSettled(found, options);
  if (options.check || settled) return toResult(await rollOutUnrecorded(found, options, settled), options);

  await using lock = await lockOwnNamespace(found, options);
  if (lock.wasContended || (await found.store.hasChanged(options.signal)))
    found = await surveyOrRefuse(app, objects, options);
  const outcome = await rollOut(found, options, lock.lost);
  const rollsBack = !outcome.isDeployed && options.rollbackOnFailure && !options.signal?.aborted && !lock.lost.aborted;
  return toResult(outcome, options, rollsBack ? await restoreLastGood(found, outcome, options, lock.lost) : undefined);
}

export async function rollback(app: AppContext, { revision, ...options }: RollbackOptions): Promise<DeployResult> {
  const record = await new RecordStore(app).read(options.signal);
  if (!record) throw noSuchApp(app);
  const target = findRollbackTarget(app, record.revisions, revision);
  // Under another manager, the fields that the newest revision added would stay.
  const { fieldManager = record.revisions.at(-1)?.fieldManager } = options;
  const objects = await readRevision(app, target, options.signal);
  return deploy(app, objects, { ...options, fieldManager, restores: target.revision });
}
