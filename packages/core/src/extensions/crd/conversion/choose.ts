import { digestOf } from '../../../util/digest.ts';
import type { Difference } from '../../shared/conversion-annotations.ts';

export interface Judge {
  /** Whether putting these back leaves the writer's changes in force. */
  allows(differences: Difference[]): boolean;
  /** How many required fields the object lacks with these put back. */
  countMissing(differences: Difference[]): number;
}

/** A difference, and those that need it because they are inside its value. */
interface Branch {
  own: Difference;
  inside: Branch[];
}

function toBranches(differences: Difference[]): Branch[] {
  const byPath = new Map(differences.map((own): [string, Branch] => [digestOf(own.path), { own, inside: [] }]));
  const outermost: Branch[] = [];
  for (const branch of byPath.values()) {
    const parent = byPath.get(digestOf(branch.own.path.slice(0, -1)));
    (parent && !parent.own.order ? parent.inside : outermost).push(branch);
  }
  return outermost;
}

const flatten = (branches: Branch[]): Difference[] => branches.flatMap(({ own, inside }) => [own, ...flatten(inside)]);

/** `chosen`, and as much of the branches as is allowed. Halving finds a few culprits among many with few conversions. */
function addAllowed(chosen: Difference[], branches: Branch[], judge: Judge): Difference[] {
  const [first] = branches;
  if (!first) return chosen;
  const all = [...chosen, ...flatten(branches)];
  if (judge.allows(all)) return all;
  if (branches.length > 1) {
    const half = Math.floor(branches.length / 2);
    return addAllowed(addAllowed(chosen, branches.slice(0, half), judge), branches.slice(half), judge);
  }
  const part = addAllowed([...chosen, first.own], first.inside, judge);
  const isWorthKeeping = part.length > chosen.length + 1 && judge.countMissing(part) <= judge.countMissing(chosen);
  return isWorthKeeping ? part : chosen;
}

/** The differences that can be put back into an object that somebody has changed. */
export function chooseDifferences(differences: Difference[], judge: Judge): Difference[] {
  const branches = toBranches(differences);
  const chosen = addAllowed([], branches, judge);
  // One may have been refused only for want of another that came after it.
  const taken = new Set(chosen);
  const refused = branches.filter(({ own }) => !taken.has(own));
  return addAllowed(chosen, refused, judge);
}
