import { listPages } from '../api/list.ts';
import { ObjectBudget } from '../api/object-budget.ts';
import type { Resource } from '../api/resource.ts';
import { resolveSelection } from '../api/selection.ts';
import { ConfigError, KindNotServedError } from '../util/errors.ts';
import { fencesOnly } from '../util/fence.ts';
import type { WireObject } from '../util/object.ts';
import { waitDeadline } from '../readiness/deadline.ts';
import { buildResult, type WireResult } from '../apply/result/diff.ts';
import { addressToRemove, awaitGone, readFromGiven, removeAt, type GuardedRemoveOptions } from '../apply/remove.ts';
import type { RemoveMatchingOptions } from './types.ts';
import { dependenciesWithin } from './dependencies.ts';
import { type Member } from './member.ts';
import { warnOfRepeats } from './repeats.ts';
import { type ResolvedSet } from './resolve.ts';
import { inRounds } from './rounds.ts';
import { byObject, inStages, isResolved, Scheduler, type Resolved, type RunOptions } from './schedule.ts';

type Removing = GuardedRemoveOptions & RunOptions;

/** With `wait`, each stage is gone before the next is touched, all within one deadline. */
async function removeInStages(
  members: Member[],
  scheduler: Scheduler,
  options: Removing,
  removeOne: (member: Resolved) => Promise<WireResult>,
  definer: (member: Resolved) => Resolved | undefined = () => undefined,
): Promise<void> {
  const deadline = waitDeadline(options.wait, options.timeout);
  const sound = members.filter(isResolved);
  const { rounds } = inRounds(sound, dependenciesWithin(sound), definer);
  for (const stage of rounds.flatMap(inStages).reverse()) {
    for (const occurrences of byObject(stage)) warnOfRepeats(occurrences, 'it is removed once');
    await scheduler.write(stage, async (member, [first]) => {
      const isRepeat = member !== first && first?.result;
      member.result = isRepeat
        ? buildResult(member.resource.kind, undefined, undefined, member.warnings)
        : await removeOne(member);
    });
    await scheduler.wait(stage, async ({ resource, result }) => {
      await awaitGone(resource, result as WireResult, { ...options, signal: scheduler.stopped }, deadline);
    });
  }
}

export async function removeMembers({ members, definers }: ResolvedSet, options: Removing): Promise<void> {
  const scheduler = new Scheduler(members, options);
  const from = ({ resource, target, input }: Resolved) => readFromGiven(resource, target, input, options);
  await scheduler.check(members, (member) => {
    member.target = member.resource.target(
      addressToRemove(member.resource, member.input, options, { warn: (message) => member.warnings.push(message) }),
    );
  });
  const removeOne = (member: Resolved) => {
    const { resource, target, warnings } = member;
    return removeAt(
      resource,
      target,
      { ...options, signal: fencesOnly(options.signal) },
      warnings,
      undefined,
      from(member),
    ).catch((error: unknown) => {
      // The set's own CRD is gone, and its objects went with it.
      const isGone =
        error instanceof KindNotServedError &&
        definers.has(resource) &&
        !error.servedVersions.some((served) => served.startsWith(`${resource.kind.group}/`));
      if (isGone) return buildResult(resource.kind, undefined, undefined, warnings);
      throw error;
    });
  };
  return removeInStages(members, scheduler, options, removeOne, ({ resource }) => definers.get(resource) as Resolved);
}

/** A member for each object that the selectors match. */
export async function selectMembers(resource: Resource, options: RemoveMatchingOptions): Promise<Member[]> {
  const call = { signal: options.signal, warn: resource.session.warn };
  const scope = resolveSelection(resource, options, call);
  // The server takes a field selector of commas alone for none.
  if (!options.all && !/\w/.test(`${scope.labelSelector ?? ''}${scope.fieldSelector ?? ''}`)) {
    throw new ConfigError(
      `removeMatching has an empty selector. To remove every ${resource.kind.kind}, say \`all: true\``,
      { id: 'empty-selector' },
    );
  }
  const members: Member[] = [];
  const metadataOnly = `The ${resource.kind.plural} that match are too large to hold, so some results have only their metadata`;
  const budget = new ObjectBudget();
  for await (const { items } of listPages(resource, scope, {}, call)) {
    for (const object of items) {
      const { kept: input } = budget.take(object);
      const warnings = input === object ? [] : [metadataOnly];
      members.push({ source: input, input, resource, target: resource.target(input.metadata), warnings });
    }
  }
  return members;
}

/** Removes the very objects that were selected, and none that has taken one's name since. */
export const removeSelected = (members: Member[], options: Removing): Promise<void> =>
  removeInStages(members, new Scheduler(members, options), options, ({ resource, input, target, warnings }) =>
    removeAt(resource, target, { ...options, signal: fencesOnly(options.signal) }, warnings, input as WireObject),
  );
