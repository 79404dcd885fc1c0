// Long work is done in turns, so that timers and answers are not held up: a Lease must be renewed meanwhile.
import { setImmediate } from 'node:timers/promises';
import { steadyNow } from './builtins.ts';

const TURN_MILLISECONDS = 25;

/** Shared, as concurrent callers hold up the same event loop. */
let turn: { began: number; next: Promise<unknown> } | undefined;

/** Resolves at once, or if this turn is used up, after the event loop has had its own. */
export async function shareTime(): Promise<void> {
  turn ??= { began: steadyNow(), next: setImmediate().then(() => (turn = undefined)) };
  if (steadyNow() - turn.began > TURN_MILLISECONDS) await turn.next;
}

export async function mapInTurns<Item, Value>(items: Iterable<Item>, map: (item: Item) => Value): Promise<Value[]> {
  const values: Value[] = [];
  for (const item of items) {
    await shareTime();
    values.push(map(item));
  }
  return values;
}

/** Work that yields wherever it may be interrupted. */
export type Steps<Value> = Generator<undefined, Value, undefined>;

export async function runInTurns<Value>(steps: Steps<Value>): Promise<Value> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    await shareTime();
  }
}

export function runAtOnce<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
