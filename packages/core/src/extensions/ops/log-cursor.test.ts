import { expect, test } from 'vitest';
import { LogCursor } from './log-cursor.ts';

const START = Date.parse('2030-01-31T23:59:50Z');

/** As a node writes it, whose clock is that many minutes ahead of UTC. */
function nodeTime(milliseconds: number, [offset, minutes]: readonly [string, number]): string {
  const local = new Date(START + milliseconds + minutes * 60_000).toISOString();
  return local.replace(/\.?0*Z$/, offset);
}

const ZONES = [
  ['Z', 0],
  ['+08:00', 480],
  ['-03:30', -210],
] as const;

test.each(ZONES.flatMap((before) => ZONES.map((after) => [before, after] as const)))(
  'a log read at %j and again at %j gives each line once',
  (before, after) => {
    const written = Array.from({ length: 100 }, (_, index) => 1 + index * 250);
    const cursor = new LogCursor();
    const given = written.slice(0, 60).filter((at) => cursor.isNew(nodeTime(at, before), false));
    const since = Date.parse(cursor.resume() ?? '') - START;
    const again = written.filter((at) => at >= since && cursor.isNew(nodeTime(at, after), true));
    expect([since, [...given, ...again]]).toEqual([13_000, written]);
  },
);
