import { indexMembers, type Dependencies } from './dependencies.ts';
import { applyStage, LAST_STAGE } from './order.ts';
import { byObject, type Resolved } from './schedule.ts';

export interface Rounds {
  /** An object's dependencies are all in earlier rounds. With none, there is one round. */
  rounds: Resolved[][];
  /** Objects that each need the next, and the last the first. They, and what needs them, are in the last round. */
  cycle: Resolved[];
}

interface Edge {
  to: Resolved;
  /** A dependency is awaited between rounds. A namespace or CRD only has to be written by the same round. */
  gap: 0 | 1;
}

/** Each blocked object needs another blocked one, so to follow the needs always leads into a cycle. */
function findCycle(blocked: Set<Resolved>, edges: Map<Resolved, Edge[]>): Resolved[] {
  const walked = new Set<Resolved>();
  let [current] = blocked;
  while (current && !walked.has(current)) {
    walked.add(current);
    current = edges.get(current)?.find(({ to }) => blocked.has(to))?.to;
  }
  return current ? [...walked].slice([...walked].indexOf(current)) : [];
}

/** Orders a set by its dependencies. The stages apply within each round. */
export function inRounds(
  members: Resolved[],
  dependencies: Dependencies,
  definer: (member: Resolved) => Resolved | undefined,
): Rounds {
  if (!dependencies.size) return { rounds: [members], cycle: [] };
  const findInSet = indexMembers(members);
  const occurrencesBy = new Map(byObject(members).map((occurrences) => [occurrences[0] as Resolved, occurrences]));
  const edges = new Map<Resolved, Edge[]>();
  for (const [first, occurrences] of occurrencesBy) {
    const namespace = findInSet({ group: '', kind: 'Namespace', name: first.target.namespace ?? '' }, first);
    const awaited = occurrences.flatMap((member) => dependencies.get(member) ?? []);
    edges.set(first, [
      ...awaited.map((to): Edge => ({ to, gap: 1 })),
      ...[namespace, definer(first)].flatMap((to): Edge[] => (to ? [{ to, gap: 0 }] : [])),
    ]);
  }

  const blocked = new Set(occurrencesBy.keys());
  const roundBy = new Map<Resolved, number>();
  const needing = Map.groupBy(
    [...edges].flatMap(([from, all]) => all.map(({ to }) => ({ from, to }))),
    ({ to }) => to,
  );
  const queue = [...blocked];
  for (const member of queue) {
    const own = edges.get(member) ?? [];
    if (!blocked.has(member) || own.some(({ to }) => blocked.has(to))) continue;
    blocked.delete(member);
    roundBy.set(
      member,
      own.reduce((round, { to, gap }) => Math.max(round, (roundBy.get(to) ?? 0) + gap), 0),
    );
    for (const { from } of needing.get(member) ?? []) queue.push(from);
  }

  const last = [...roundBy.values()].reduce((a, b) => Math.max(a, b), 0);
  const rounds = Array.from({ length: last + 1 }, (): Resolved[] => []);
  for (const [first, occurrences] of occurrencesBy) {
    // A webhook goes in the last round, as its server may be in any.
    const canWait = applyStage(first.resource.kind) === LAST_STAGE && !needing.has(first);
    rounds[canWait ? last : (roundBy.get(first) ?? last)]?.push(...occurrences);
  }
  return { rounds, cycle: findCycle(blocked, edges) };
}
