import type { Call, Resource } from '../api/resource.ts';
import { ConflictError, NotFoundError, ValidationError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget, type Target } from '../util/text.ts';
import { turnOn, type Remedy } from '../util/remedy.ts';

/** Which stored state an object was read from. Empty for one that was written by hand. */
export interface ReadFrom {
  uid?: string | undefined;
  resourceVersion?: string | undefined;
}

export function readFrom(target: Target, metadata: unknown, ifUnchanged: boolean | undefined): ReadFrom {
  const text = (field: string) => asText(dig(metadata, field)) || undefined;
  const from = { uid: text('uid'), resourceVersion: text('resourceVersion') };
  if (!ifUnchanged || from.uid || from.resourceVersion) return from;
  throw new ValidationError(target, [
    {
      path: 'metadata',
      message: 'has no uid or resourceVersion; `ifUnchanged` takes an object that was read from the server',
    },
  ]);
}

function whatHappened({ uid, resourceVersion }: ReadFrom, live: WireObject | undefined): string | undefined {
  if (!uid && !resourceVersion) return undefined;
  if (!live) return 'has been deleted since this copy was read';
  if (uid && uid !== live.metadata.uid)
    return 'has been deleted and created again since this copy was read (its uid is stale)';
  const isBehind = resourceVersion && resourceVersion !== live.metadata.resourceVersion;
  return isBehind ? 'has changed since this copy was read (its resourceVersion is stale)' : undefined;
}

/** Refuses a stale copy under `ifUnchanged`, and else warns of it. */
export function checkStaleness(
  { session }: Resource,
  target: Target,
  from: ReadFrom,
  live: WireObject | undefined,
  { ifUnchanged, verb }: { ifUnchanged: boolean | undefined; verb: 'written' | 'removed' },
  call: Call,
): void {
  const happened = whatHappened(from, live);
  if (!happened) return;
  if (ifUnchanged)
    throw new ConflictError(target, { code: 409, reason: 'Conflict' }, `it ${happened}; read it again`, {
      id: 'stale-copy',
    });
  const remedies: Remedy[] = [turnOn('ifUnchanged')];
  if (verb === 'written') remedies.unshift({ action: 'call', function: 'update' });
  const advice = [...new Set(remedies.map((remedy) => session.wordRemedy(remedy)))].join(', or ');
  const stale = live ? '' : ' (its uid or resourceVersion is stale)';
  call.warn(`${describeTarget(target)} ${happened}${stale}, and is ${verb} all the same. To prevent that, ${advice}`);
}

/** What is written is worked out from the caller's state, so that of another object would do harm. */
export function refuseOtherObject(target: Target, known: WireObject | undefined): void {
  if (!known || (known.metadata.name === target.name && known.metadata.namespace === target.namespace)) return;
  const { name, namespace } = known.metadata;
  const message = `\`live\` is another object, ${describeTarget({ ...target, name, namespace })}`;
  throw new ValidationError(target, [{ path: '', message }]);
}

/** An object that was deleted and made again is another, and the one that the caller knew is gone. */
export function refuseNamesake(resource: Resource, known: WireObject | undefined, live: WireObject): void {
  if (!known || known.metadata.uid === live.metadata.uid) return;
  const status = { code: 404, reason: 'NotFound' };
  throw new NotFoundError(resource.target(known.metadata), status, 'it was deleted, and another has its name');
}
