// kubectl takes some text that YAML forbids. Where the parser objects to that, white space is added that changes no value.
import { parsingCost, splitLines, tryParse, UNDER_INDENTED, type Fault } from './parser.ts';

/** Mending holds several copies of a document, so it is not done for the largest. */
const MAX_MENDED_COST = 64 * 2 ** 20;

/**
 * Lines within brackets or quotes may start at any column. This indents them from `first` on.
 * They end where the parser objects to a line that is indented too far.
 */
function indentValue(text: string, first: number): string | undefined {
  const lines = splitLines(text);
  const width = lines.slice(0, first).reduce((widest, line) => Math.max(widest, line.search(/[^-?: ]|$/)), 0) + 1;
  if (width * lines.length > MAX_MENDED_COST) return undefined;
  const padding = ' '.repeat(width);
  const marker = lines.findIndex((line, index) => index >= first && /^\.{3}(\s|$)/.test(line));
  if (marker === first) return undefined;
  const documentEnd = marker < 0 ? lines.length : marker;
  const indentUpTo = (end: number) =>
    lines.map((line, index) => (index >= first && index < end ? padding + line : line)).join('\n');
  const probe = tryParse(indentUpTo(documentEnd));
  if ('line' in probe && probe.line === first && probe.reason === UNDER_INDENTED) return undefined;
  return indentUpTo('line' in probe ? Math.min(Math.max(probe.line, first + 1), documentEnd) : documentEnd);
}

const startsLine = (text: string, position: number) =>
  /[\n\r]/.test(text.slice(text.slice(0, position).trimEnd().length, position));

/** The parser also takes a tab beside a bracket or comma for indentation. This makes spaces of the last before a place. */
function replaceTabs(text: string, position: number): string | undefined {
  const end = text.lastIndexOf('\t', position - 1) + 1;
  let start = end;
  while (text[start - 1] === '\t') start--;
  const isBetweenValues = end > 0 && /^([ [{]|[&!][^\s[{]* )*$/.test(text.slice(end, position));
  return isBetweenValues && !startsLine(text, start) ? `${text.slice(0, start)} ${text.slice(end)}` : undefined;
}

/** The text without that fault, or undefined if it stands. */
export function mend(text: string, { reason, line, position }: Fault): string | undefined {
  if (parsingCost(text) > MAX_MENDED_COST) return undefined;
  if (reason === UNDER_INDENTED)
    return startsLine(text, position) ? indentValue(text, line) : replaceTabs(text, position);
  const isCommentWithoutSpace = position > 0 && /^\S#$/.test(text.slice(position - 1, position + 1));
  return isCommentWithoutSpace ? `${text.slice(0, position)} ${text.slice(position)}` : undefined;
}
