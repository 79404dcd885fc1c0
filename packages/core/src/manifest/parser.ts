import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { MAX_DEPTH } from '../util/plain.ts';
import { bytesPerCharacter } from './budget.ts';
import { countMatches } from './source.ts';

/** The parser keeps each word of a directive. */
function directivesLength(text: string): number {
  let length = 0;
  for (const [line] of text.matchAll(/%(?<![^\n\r\uFEFF]%)[^\n\r]*/g)) length += line.length;
  return length;
}

/** The most memory that parsing can take. The parser cannot be stopped midway, so this is judged beforehand. */
export const parsingCost = (text: string): number =>
  countMatches(text, /[,:[{]|[-?]\s/g) * 224 +
  countMatches(text, /\r\n?|[\n\\]|''/g) * 96 +
  directivesLength(text) * 32 +
  text.length * bytesPerCharacter(text);

export interface Fault {
  reason: string;
  /** Counted from 0. */
  line: number;
  position: number;
}

export const UNDER_INDENTED = 'deficient indentation';

export function tryParse(text: string): Event[] | Fault {
  try {
    return parseEvents(text, { maxDepth: MAX_DEPTH + 2 });
  } catch (error) {
    // Its patterns run out of stack on a tag of megabytes.
    if (error instanceof RangeError) return { reason: 'a tag is too long', line: 0, position: 0 };
    if (!(error instanceof YAMLException)) throw error;
    const { line = 0, position = 0 } = error.mark ?? {};
    // The library's own message quotes the lines around the fault, which may hold a secret.
    return { reason: error.reason.replace(/ "[^]*"$|: .*$/, ''), line, position };
  }
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);
