// What becomes of an object that has a hook's name when that hook is to run.
import { readTarget } from '../../../manifest.ts';
import { GENERATE, isHook, readAnnotation } from '../../../util/annotations.ts';
import { ConflictError } from '../../../util/errors.ts';
import { asText, dig } from '../../../util/json.ts';
import { findKeepMark } from '../../../util/keep-marks.ts';
import type { WireObject } from '../../../util/object.ts';
import { isDefinition, isOwnNamespace, partOf } from '../applyset.ts';
import { objectKey } from '../inventory.ts';
import { hasSucceeded } from '../../shared/job-states.ts';
import { helmRelease, refuseForeign } from '../ownership.ts';
import { hasPolicy, isRunnable, type Hook } from './hook.ts';
import type { HookScope } from './scope.ts';

/** Helm names no owner on a hook, but most charts do. */
const RELEASE_LABELS = ['app.kubernetes.io/instance', 'release'];

function isLeftByHelm({ object }: Hook, live: WireObject): boolean {
  const namesOtherRelease = (label: string) => {
    const [ours, theirs] = [object, live].map((one) => asText(dig(one, 'metadata', 'labels', label)));
    return ours !== undefined && theirs !== undefined && ours !== theirs;
  };
  return isHook(live) && !RELEASE_LABELS.some(namesOtherRelease);
}

/** Whether no policy deletes it. `live` is what was stored before the hook ran. */
export function isSpared({ app, members, inventory }: HookScope, hook: Hook, live: WireObject | undefined): boolean {
  const { object, target } = hook;
  if (isRunnable(target)) return false;
  const key = objectKey(target);
  const hasGeneratedKeys = [object, live].some((one) => readAnnotation(one, GENERATE) !== undefined);
  if (isDefinition(target) || isOwnNamespace(app, target) || hasGeneratedKeys || members.has(key)) return true;
  // It is, or was, a member. Its uid is not compared, as a restore from a backup changes that.
  return live !== undefined && (!isHook(live) || inventory.some((entry) => objectKey(entry) === key));
}

/** Whatever its policy, a Job or Pod that has not succeeded, or that a killed run has left, does not block the next try. */
export function isReplaced(scope: HookScope, hook: Hook, live: WireObject): boolean {
  if (hasPolicy(hook, 'before-hook-creation')) return !isSpared(scope, hook, live);
  return isRunnable(hook.target) && (!hasSucceeded(live) || hasPolicy(hook, 'hook-succeeded'));
}

export function cannotRunAgain(live: WireObject, why: string): ConflictError {
  const explanation = `it is there from an earlier run, and ${why}. Delete it yourself, so that the hook can run again`;
  return new ConflictError(readTarget(live), { code: 409, reason: 'AlreadyExists' }, explanation);
}

/** Why the hook cannot take this object's place, if it cannot. `appName` is that of the application whose label it has. */
export function refuseExisting(
  scope: HookScope,
  hook: Hook,
  live: WireObject,
  adopt: readonly string[] | undefined,
  appName?: string,
): Error | undefined {
  const { app, members } = scope;
  const foreign = refuseForeign(app, live, adopt, appName);
  if (foreign) return foreign;
  const isClaimed = partOf(live) ?? helmRelease(live) ?? members.get(objectKey(hook.target));
  if (!isClaimed && !isLeftByHelm(hook, live) && !isOwnNamespace(app, hook.target)) {
    const why = `it is somebody else's, and a hook of ${app.name} has its name. Rename the hook, or delete the object yourself`;
    return new ConflictError(readTarget(live), { code: 409, reason: 'Conflict' }, why, { id: 'owned-by-another' });
  }
  if (!isRunnable(hook.target)) return undefined;
  const mark = findKeepMark(live) ?? findKeepMark(hook.object);
  if (mark) return cannotRunAgain(live, `is marked to be kept, by ${mark}`);
  return isReplaced(scope, hook, live) ? undefined : cannotRunAgain(live, 'its policy lacks before-hook-creation');
}
