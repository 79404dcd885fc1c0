// A run in words, for whoever has to find out why a rule was broken.
import { DEPENDS_ON } from './cast.ts';
import { isGoing, isHeld, isKept, isMember, nameOf, ownersOf } from './world.ts';

function describeObject(object) {
  const { replicas, persistentVolumeClaimRetentionPolicy: policy } = object.spec ?? {};
  const after = object.metadata.annotations?.[DEPENDS_ON]?.split('/').at(-1);
  const notes = [
    object.metadata.uid && !isMember(object) && 'foreign',
    isKept(object) && 'kept',
    isHeld(object) && 'finalizer',
    isGoing(object) && 'going',
    after && `after ${after}`,
    policy && `${replicas} replicas, whenDeleted ${policy.whenDeleted}, whenScaled ${policy.whenScaled}`,
    ...ownersOf(object).map((owner) => `owned by ${nameOf(owner)}`),
  ].filter(Boolean);
  return nameOf(object) + (notes.length ? ` (${notes.join(', ')})` : '');
}

const describeObjects = (objects) =>
  objects
    .filter(({ kind }) => kind !== 'Pod')
    .map(describeObject)
    .join(', ');

function describeOutcome({ results, error }) {
  const actions = Object.entries(Object.groupBy(results, ({ action }) => action));
  return [...actions.map(([action, same]) => `${action} ${same.map(nameOf)}`), error?.message]
    .filter(Boolean)
    .join('; ');
}

export function describeRun({ step, revision, declared, before, troubled, preview, outcome, seen, after }, inFull) {
  const how = JSON.stringify({ revision, ...step.options, trouble: step.trouble, troubled });
  const details = {
    declared: describeObjects(declared),
    before: describeObjects(before),
    after: describeObjects(after),
    preview: describeOutcome(preview),
    writes: seen.writes.join(', '),
    warnings: outcome.results.flatMap(({ warnings }) => warnings).join(' | '),
  };
  const lines = Object.entries(inFull ? details : {}).map(([title, text]) => `\n  ${title}: ${text}`);
  return `${step.is} ${how}: ${describeOutcome(outcome)}${lines.join('')}`;
}

/** What a run has exercised, to be counted. */
export function eventsIn({ step, seen, restored, outcome }) {
  const hasStruck = seen.wasCut || seen.wasMarked;
  const events = [step.is, hasStruck && step.trouble.is, restored.length && 'rolled back', outcome.error && 'error'];
  return [...events, ...outcome.results.map(({ action }) => action)].filter(Boolean);
}
