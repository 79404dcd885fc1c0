// A StatefulSet that is deleted as an orphaning owner leaves its pods and claims, and the next of its name adopts them.
import { deletesClaims } from '../../gate/statefulset-claims.ts';
import { ValidationError, type Problem } from '../../util/errors.ts';
import { asList, dig, sameJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { Attempt } from '../attempt.ts';

export const propagationOf = ({ options }: Attempt) => (options.keepPods ? 'Orphan' : undefined);

const claimNames = (set: WireObject) =>
  asList(dig(set, 'spec', 'volumeClaimTemplates')).map((template) => dig(template, 'metadata', 'name'));

function findProblems({ desired, undeclared }: Attempt, live: WireObject): Problem[] {
  const problems: Problem[] = [];
  const differs = (field: string) => !sameJson(dig(desired, 'spec', field) || '', dig(live, 'spec', field) || '');
  const cannotKeep = (path: string, why: string) =>
    problems.push({ path, message: `${why}, so they cannot be kept; leave out \`keepPods\`` });
  if (differs('selector')) cannotKeep('spec.selector', 'has changed, and the pods were made for the old one');
  if (differs('serviceName')) cannotKeep('spec.serviceName', 'has changed, and the pods have the old one for good');
  if (claimNames(desired).some((name) => !claimNames(live).includes(name)))
    cannotKeep('spec.volumeClaimTemplates', 'has a new name, and pods cannot gain a volume');
  // After a kill between the delete and the create, nothing tells how many there were, or which claims to spare.
  const replicasOf = (set: WireObject) => Number(dig(set, 'spec', 'replicas') ?? 1);
  const mayShrink = undeclared !== undefined || replicasOf(desired) < replicasOf(live);
  if (mayShrink && [live, desired].some((set) => deletesClaims(set, 'whenScaled')))
    problems.push({
      path: 'spec.replicas',
      message: `must be declared, as ${replicasOf(live)} or more, while \`keepPods\` recreates it: with whenScaled: Delete, fewer would lose claims`,
    });
  return problems;
}

/** Refuses a change after which the old pods would not fit the new StatefulSet, or a claim might be lost. */
export function refuseUnkeepablePods(attempt: Attempt, live: WireObject): void {
  const problems = attempt.options.keepPods ? findProblems(attempt, live) : [];
  if (problems.length) throw new ValidationError(attempt.resource.target(attempt.address), problems);
}
