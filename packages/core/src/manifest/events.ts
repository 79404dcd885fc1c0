import type { Event } from 'js-yaml';
import { ManifestError } from '../util/errors.ts';
import { MAX_DEPTH } from '../util/plain.ts';
import type { Budget } from './budget.ts';
import { mend } from './leniency.ts';
import { parsingCost, splitLines, tryParse, UNDER_INDENTED, type Fault } from './parser.ts';
import type { Source } from './source.ts';

/** The parser's events, and the text that their offsets refer to. */
export interface Parsed extends Source {
  events: Event[];
}

/** Common slips that the parser's own words do not name. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, 'remove the Markdown fence (```)'],
  [
    /^[\w -]*:\u00A0|^ *\u00A0/m,
    'it has a non-breaking space, as text copied from a web page does; make that a plain space',
  ],
  [/^\s*\/\//m, 'neither JSON nor YAML has // comments'],
  [/\}\s*\n\{/, 'several JSON objects in a row can be read only if all is JSON, with no comment'],
];

function toError({ file, text, firstLine }: Source, { reason, line }: Fault): ManifestError {
  const nearby = splitLines(text)
    .slice(Math.max(line - 2, 0), line + 1)
    .join('\n');
  const causes: Record<string, string> = {
    [UNDER_INDENTED]: 'indent the lines within brackets or quotes further than their key',
    [`nesting exceeded maxDepth (${MAX_DEPTH + 2})`]: `nested over ${MAX_DEPTH} levels`,
  };
  const cause = SLIPS.find(([pattern]) => pattern.test(nearby))?.[1] ?? causes[reason] ?? reason;
  return new ManifestError(file, firstLine + line, `not valid YAML: ${cause}`);
}

export function parse(source: Source, budget: Budget): Parsed {
  for (let { text } = source; ;) {
    const outcome = tryParse(text);
    if (!('reason' in outcome)) return { ...source, text, events: outcome };
    const mended = budget.allowsReparsing(parsingCost(text)) ? mend(text, outcome) : undefined;
    if (mended === undefined) throw toError(source, outcome);
    text = mended;
  }
}
