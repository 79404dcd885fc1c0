import { ManifestError } from '../util/errors.ts';
import { parseJson } from '../util/json.ts';
import type { Steps } from '../util/turns.ts';
import { MAX_DEPTH } from '../util/plain.ts';
import { bytesPerCharacter, COST, type Budget } from './budget.ts';
import { LONGEST_NUMBER } from './scalars.ts';

const textCost = (written: string) => written.length * (written.includes('\\u') ? 2 : bytesPerCharacter(written));

function tryParse(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** How many tokens are scanned in one step. */
const STEP = 10_000;

/** Where each of several JSON objects in a row ends, and between those nothing. Their values are paid for before they are parsed. */
function* objectEnds(text: string, budget: Budget): Generator<{ end: number; tokens: number } | undefined> {
  const outsideText = /["{}[\],:]/g;
  const insideText = /["\\]/g;
  let depth = 0;
  let tokens = 0;
  for (let from = 0; outsideText.test(text); from = outsideText.lastIndex) {
    const gap = outsideText.lastIndex - from;
    if (gap > LONGEST_NUMBER && text.slice(from, from + gap).trim().length > LONGEST_NUMBER) return;
    const token = text[outsideText.lastIndex - 1];
    if (token === '"') {
      insideText.lastIndex = outsideText.lastIndex;
      while (insideText.test(text) && text[insideText.lastIndex - 1] === '\\') insideText.lastIndex++;
      if (!insideText.lastIndex) return;
      budget.spend(textCost(text.slice(outsideText.lastIndex, insideText.lastIndex)));
      outsideText.lastIndex = insideText.lastIndex;
      continue;
    }
    if (++tokens % STEP === 0) yield;
    if (token === ',' || token === ':') budget.spend(COST.scalar);
    else if (token === '{' || token === '[') {
      budget.spend(depth ? COST.collection : COST.object);
      if (++depth > MAX_DEPTH) throw new ManifestError(budget.file, undefined, `nested over ${MAX_DEPTH} levels`);
    } else if (--depth === 0) {
      yield { end: outsideText.lastIndex, tokens };
      tokens = 0;
    }
  }
}

/** The objects of a JSON stream, each with its text, or undefined if it is not one. */
export function* parseJsonStream(text: string, budget: Budget): Steps<{ value: unknown; text: string }[] | undefined> {
  if (!/^\s*\{/.test(text)) return undefined;
  const objects = [];
  let consumed = 0;
  for (const found of objectEnds(text, budget)) {
    yield;
    if (!found) continue;
    const { end, tokens } = found;
    const source = text.slice(consumed, end);
    // Long integers are kept exact, for which V8 notes the source of every value.
    const value = budget.borrow(/\d{16}/.test(source) ? tokens * COST.exactParsing : 0, () => tryParse(source));
    if (value === undefined) return undefined;
    objects.push({ value, text: source });
    consumed = end;
    yield;
  }
  return text.slice(consumed).trim() ? undefined : objects;
}
