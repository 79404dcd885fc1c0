// What must hold of every run. Each rule gives the names of the objects that break it.
import { DEPENDS_ON } from './cast.ts';
import {
  contains,
  doomedIn,
  isGoing,
  isHeld,
  isKept,
  isMember,
  isNamedAs,
  nameOf,
  ordinalOf,
  ownersOf,
  pathOf,
} from './world.ts';

const HOLDS_DATA = ['Namespace', 'CustomResourceDefinition', 'PersistentVolume', 'PersistentVolumeClaim'];

const owns = (owner, object) => ownersOf(object).some(({ uid }) => uid === owner.metadata.uid);
const dependsOn = (object, other) =>
  contains(other, object) || object.metadata.annotations?.[DEPENDS_ON]?.endsWith(`/${nameOf(other)}`);

const isOfWait = (error) => error !== undefined && (error.name === 'WaitError' || isOfWait(error.cause));

/** The terms that the rules are written in. */
function factsOf(run) {
  const { step, declared, restored, before, after, troubled, outcome, seen } = run;
  const wasRolledBack = restored.length > 0;
  const [doomedBefore, doomedAfter] = [doomedIn(before), doomedIn(after)];
  const now = (object) => after.find(({ metadata }) => metadata.uid === object.metadata.uid);
  const isLost = (object) => !now(object) || doomedAfter.has(object.metadata.uid);
  const declaration = (object) => declared.find(isNamedAs(object));
  const entryOf = (object, { results } = outcome) => results.find(isNamedAs(object));
  const wasSentDelete = (object) => seen.writes.includes(`DELETE ${pathOf(object)}`) && isLost(object);

  // The claims that a StatefulSet is declared to scale away are named by that declaration.
  const set = declared.find(({ kind }) => kind === 'StatefulSet')?.spec;
  const isScaledAway = (object) =>
    set?.persistentVolumeClaimRetentionPolicy.whenScaled === 'Delete' && ordinalOf(object) >= set.replicas;
  const isRecreated = (object) =>
    step.options.recreate && wasSentDelete(object) && [...declared, ...restored].some(isNamedAs(object));

  const isRefused = (object) => step.trouble?.is === 'refused delete' && pathOf(object) === troubled;

  const living = before.filter(({ kind, metadata }) => kind !== 'Pod' && !doomedBefore.has(metadata.uid));
  const lost = living.filter((object) => isLost(object) && (wasSentDelete(object) || !isScaledAway(object)));
  const pruned = lost.filter((object) => wasSentDelete(object) && !isRecreated(object));
  const dropped = before.filter((object) => isMember(object) && !declaration(object));
  const isClean = !outcome.error && !seen.wasCut && !seen.wasMarked && !wasRolledBack;
  const questions = { now, isLost, declaration, entryOf, isRecreated, isRefused };
  return { ...run, ...questions, living, lost, pruned, dropped, isClean, wasRolledBack };
}

const RULES = {
  'nothing declared is lost': ({ lost, declaration, isRecreated }) =>
    lost.filter((object) => declaration(object) && !isRecreated(object)),

  'nothing kept is lost': ({ lost, seen, troubled }) =>
    lost.filter((object) => isKept(object) || (seen.wasMarked && pathOf(object) === troubled)),

  'no data is lost without allowDataLoss': ({ lost, step }) =>
    lost.filter(({ kind }) => HOLDS_DATA.includes(kind) && !step.options.allowDataLoss),

  'only members are pruned': ({ pruned }) => pruned.filter((object) => !isMember(object)),

  'a member with an owner outside the application is left': ({ pruned, before, preview, entryOf }) => {
    // Unless that owner is itself to be taken along.
    const doomed = doomedIn(before, (object) => entryOf(object, preview)?.action === 'deleted');
    const outsiders = before.filter((object) => !isMember(object) && !doomed.has(object.metadata.uid));
    return pruned.filter((object) => outsiders.some((owner) => owns(owner, object)));
  },

  'a member that is left is not taken along': ({ lost, entryOf, seen, isRecreated }) =>
    lost.filter((object) => {
      const isReportedAsLeft = ['skipped', 'updated'].includes(entryOf(object)?.action);
      return isMember(object) && isReportedAsLeft && !seen.wasCut && !isRecreated(object);
    }),

  'a member whose deletion is refused is not taken along': ({ lost, isRefused }) => lost.filter(isRefused),

  'an automatic rollback recreates only what the deploy has': ({ lost, wasRolledBack, seen, isRecreated, entryOf }) =>
    lost.filter((object) => {
      const isDeploysDoing = seen.wasCut || ['recreated', 'failed'].includes(entryOf(object)?.action);
      return wasRolledBack && isRecreated(object) && !isDeploysDoing;
    }),

  'an automatic rollback deletes nothing that was there': ({ lost, wasRolledBack, before, isRecreated }) => {
    const goesByRecreate = doomedIn(before, isRecreated);
    return lost.filter((object) => wasRolledBack && !goesByRecreate.has(object.metadata.uid));
  },

  'nothing is pruned before what depends on it has gone': ({ pruned, dropped, now, isRefused }) => {
    const stuck = dropped.filter((object) => {
      const left = now(object);
      return left && isMember(left) && (isGoing(left) ? isHeld(left) : isRefused(left) && !isKept(left));
    });
    return pruned.filter((object) => stuck.some((other) => dependsOn(other, object)));
  },

  'what is reported as deleted goes': ({ living, entryOf, isLost }) =>
    living.filter((object) => entryOf(object)?.action === 'deleted' && !isLost(object)),

  'a member that stays is reported, with a warning': ({ dropped, isClean, isLost, entryOf }) =>
    dropped.filter((object) => isClean && !isLost(object) && !entryOf(object)?.warnings.length),

  'a member that is skipped stays in the record': ({ dropped, isClean, now, entryOf, retained }) =>
    dropped.filter((object) => {
      const isSkipped = isClean && entryOf(object)?.action === 'skipped' && now(object) && isMember(now(object));
      return isSkipped && !retained.some(isNamedAs(object));
    }),

  'a member goes if nothing speaks against it': ({ dropped, isClean, isLost, now, before, after, step }) =>
    dropped.filter((object) => {
      const isTied = (other) => owns(object, other) || owns(other, object) || dependsOn(other, object);
      const holdsData = HOLDS_DATA.includes(object.kind) || object.kind === 'StatefulSet';
      const hasRecords = object.metadata.name.endsWith('-home');
      const mayClearFinalizers = object.apiVersion === 'apps/v1' && dropped.some(isHeld);
      const reasons = [
        [...before, ...after].some(isTied),
        holdsData && !step.options.allowDataLoss,
        hasRecords,
        mayClearFinalizers,
      ];
      return isClean && !isLost(object) && isMember(now(object)) && !reasons.includes(true);
    }),

  'a run that has lost its Lease sends nothing more': ({ seen }) => seen.lateWrites,

  'the preview changes nothing': ({ previewWrites }) => previewWrites,

  'the preview predicts the run': ({ preview, outcome, seen, step, after, entryOf, wasRolledBack }) => {
    const timedOut = [preview, outcome, ...outcome.results].some(({ error }) => isOfWait(error));
    if (seen.wasCut || seen.wasMarked || step.neverReady || timedOut) return [];
    if (Boolean(preview.error) !== Boolean(outcome.error)) return ['whether it fails'];
    const waitsOnFinalizer = after.some((object) => isGoing(object) && isHeld(object));
    // Only the StatefulSet's controller knows what a changed StatefulSet does to the owners of its claims.
    const setChanges = outcome.results.some(({ kind, action }) => kind === 'StatefulSet' && action === 'updated');
    return [...preview.results, ...(wasRolledBack ? [] : outcome.results)].filter((entry) => {
      const [predicted, done] = [preview, outcome].map((each) => entryOf(entry, each)?.action);
      if (setChanges && entry.name.startsWith('data-db-')) return false;
      // In a cycle an owner goes first, and the garbage collector may be quicker than the run.
      if (predicted === 'deleted' && done === 'unchanged' && !after.some(isNamedAs(entry))) return false;
      // It is a race which objects are under way when another fails.
      if (outcome.error && [predicted, done].some((action) => ['skipped', undefined].includes(action))) return false;
      return predicted !== done && !(waitsOnFinalizer && predicted === 'deleted' && done === 'skipped');
    });
  },
};

/** A line for each rule that a run broke. */
export function judge(run) {
  const facts = factsOf(run);
  return Object.entries(RULES).flatMap(([rule, breakersIn]) => {
    const names = new Set(breakersIn(facts).map((one) => (typeof one === 'string' ? one : nameOf(one))));
    return names.size ? `Broken: ${rule}: ${[...names].join(', ')}` : [];
  });
}
