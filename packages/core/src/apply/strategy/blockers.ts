import { InvalidError, UnknownFieldError, type Status } from '../../util/errors.ts';
import { dig, isList, sameJson } from '../../util/json.ts';
import { formatPath } from '../../util/text.ts';
import type { Leftover } from '../merge/merge.ts';
import { saysFieldsExclude } from '../../util/server-messages.ts';

/** Each trial is a dry run, so only this many leftovers are tried one by one. */
const MAX_TRIALS = 12;

/** The causes that name a field. A policy's denial names none. */
export const fieldCauses = ({ details }: Status) => (details?.causes ?? []).filter(({ field }) => field);

/** Whether the server's own validation refused the object, for how its fields go together or what they were before. */
export const isRefusedByValidation = (error: unknown): error is InvalidError =>
  error instanceof InvalidError &&
  !(error instanceof UnknownFieldError) &&
  error.code === 422 &&
  fieldCauses(error.status).some(({ field }) => field !== 'patch');

/** Indexes cannot be compared: the server's are those after the merge, and a leftover's those before it. */
export const withoutIndexes = (path: string): string => path.replaceAll(/\[\d+\]/g, '');

const parentPath = (path: string) => path.replace(/\.?[^.]*$/, '');

/** Whether the server says that this field, or one beside it, is not allowed together with another. */
function isBlamed({ path }: Leftover, { status }: InvalidError): boolean {
  const own = withoutIndexes(formatPath(path));
  return fieldCauses(status).some(({ field = '', message = '' }) => {
    const blamed = withoutIndexes(field.replace(/^<nil>$/, ''));
    return saysFieldsExclude(message) && [blamed, parentPath(blamed)].includes(parentPath(own));
  });
}

/** The values at a path that has no indexes. */
function valuesAt(value: unknown, path: string[]): unknown[] {
  if (isList(value)) return value.flatMap((item) => valuesAt(item, path));
  const [key, ...rest] = path;
  return key === undefined ? [value] : valuesAt(dig(value, key), rest);
}

/**
 * Whether the server objects to a field in which this item is like one that we add, such as the name of a port. That is
 * how an item of ours looks once somebody has edited its key: it is then theirs, and ours is missing.
 */
function collides({ path, list }: Leftover, { status }: InvalidError): boolean {
  if (!list) return false;
  const within = `${withoutIndexes(formatPath(path))}.`;
  return fieldCauses(status).some(({ field = '' }) => {
    const blamed = withoutIndexes(field);
    if (!blamed.startsWith(within)) return false;
    const inner = blamed.slice(within.length).split('.');
    const ours = valuesAt(list.added, inner);
    return valuesAt(list.item, inner).some((theirs) => ours.some((value) => sameJson(value, theirs)));
  });
}

/** The leftovers that may be why the server refused a merged object: first those that `kubectl apply` would remove. */
function suspects(leftovers: Leftover[], refusal: InvalidError, history: History): Leftover[][] {
  const content = leftovers.filter(({ path }) => path[0] !== 'metadata' && path[0] !== 'status');
  const likeKubectl = content.filter(({ why }) => why !== 'field' && (why !== 'item' || history.isCustom));
  // Whoever last changed a field owns it, so one that we declared once may look like another manager's.
  const blamed = content.filter(
    (leftover) =>
      leftover.why === 'field' && (!leftover.isTheirs || history.wasDeclared) && isBlamed(leftover, refusal),
  );
  const colliding = content.filter((leftover) => !likeKubectl.includes(leftover) && collides(leftover, refusal));
  const all = [...likeKubectl, ...blamed, ...colliding];
  const singles = all.length > 1 ? all.slice(0, MAX_TRIALS).map((leftover) => [leftover]) : [];
  return [likeKubectl, all.length > likeKubectl.length ? all : [], ...singles].filter((group) => group.length);
}

interface History {
  /** kubectl replaces the lists of a custom resource whole. */
  isCustom: boolean;
  /** Whether we or `kubectl apply` have declared the object before. */
  wasDeclared: boolean;
}

/**
 * The fewest leftovers without which the server takes the object. `tryWithout` is a dry run that gives its refusal, if
 * any. If none will do, this throws the refusal that comes closest to naming only what is wrong with the object itself.
 */
export async function findBlockers(
  leftovers: Leftover[],
  refusal: InvalidError,
  history: History,
  tryWithout: (removed: Leftover[]) => Promise<InvalidError | undefined>,
): Promise<Leftover[]> {
  let closest = refusal;
  for (const group of suspects(leftovers, refusal, history)) {
    const again = await tryWithout(group);
    if (again && again.problems.length < closest.problems.length) closest = again;
    if (again) continue;
    let blockers = group;
    for (const leftover of group.toSorted((a, b) => Number(b.isTheirs) - Number(a.isTheirs))) {
      const fewer = blockers.filter((other) => other !== leftover);
      if (fewer.length && !(await tryWithout(fewer))) blockers = fewer;
    }
    return blockers;
  }
  throw closest;
}
