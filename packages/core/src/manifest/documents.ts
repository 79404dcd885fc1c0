import { ManifestError } from '../util/errors.ts';
import type { FieldPath } from '../util/text.ts';
import { runAtOnce, type Steps } from '../util/turns.ts';
import { Budget, bytesPerCharacter } from './budget.ts';
import { parse } from './events.ts';
import { parseJsonStream } from './json-stream.ts';
import { findLine } from './lines.ts';
import { parsingCost } from './parser.ts';
import { countLineBreaks, type Source } from './source.ts';
import { buildValues } from './values.ts';

export interface Document {
  value: unknown;
  /** The line of a field, or of the nearest thing around it that has one. */
  lineAt(path: FieldPath): number | undefined;
}

/** Like kubectl, takes UTF-16 when a byte order mark says so, and UTF-8 otherwise. */
export function decode(bytes: Uint8Array, file: string): string {
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new ManifestError(file, undefined, `not valid ${encoding.toUpperCase()} text; save it as UTF-8`);
  }
}

/** YAML cut before each `---`, or before its directives, so that the parser holds one document at a time. */
function* splitYaml(text: string): Generator<string> {
  let start = 0;
  let followsDirective = false;
  for (const { 0: marker, index } of text.matchAll(/(?<![^\n\r])(?:---|%YAML|%TAG)(?![^ \t\n\r])/g)) {
    if (!followsDirective && index > start) yield text.slice(start, (start = index));
    followsDirective = marker !== '---';
  }
  yield text.slice(start);
}

/** The documents of YAML or JSON text, empty ones left out. */
export const parseDocuments = (text: string, file: string, budget = new Budget()): Document[] =>
  runAtOnce(parseInSteps(text, file, budget));

export function* parseInSteps(text: string, file: string, budget: Budget): Steps<Document[]> {
  budget.file = file;
  budget.spend(text.length * bytesPerCharacter(text));
  if (text.includes('\0'))
    throw new ManifestError(
      file,
      undefined,
      'holds NUL bytes: it is binary, or UTF-16 with no byte order mark; save it as UTF-8',
    );
  const documents: Document[] = [];
  let firstLine = 1;
  function add(part: string, read: (source: Source) => unknown[]) {
    const source = { file, text: part, firstLine };
    for (const [index, value] of read(source).entries()) {
      if (value !== null && value !== undefined)
        documents.push({ value, lineAt: (path) => findLine(source, index, path, budget) });
    }
    firstLine += countLineBreaks(part);
  }

  const json = yield* parseJsonStream(text, budget);
  for (const object of json ?? []) add(object.text, () => [object.value]);
  for (const part of json ? [] : splitYaml(text)) {
    yield;
    add(part, (source) => budget.borrow(parsingCost(part), () => buildValues(parse(source, budget), budget)));
  }
  return documents;
}
