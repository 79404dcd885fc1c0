import { EVENT_ID } from 'js-yaml';
import { ManifestError } from '../util/errors.ts';
import type { FieldPath } from '../util/text.ts';
import type { Budget } from './budget.ts';
import { parse, type Parsed } from './events.ts';
import { parsingCost } from './parser.ts';
import { resolveScalar } from './scalars.ts';
import { countLineBreaks, type Source } from './source.ts';
import { startOffset, type NodeEvent } from './values.ts';

/** A node with only its keys and their lines: a mapping is a Map, and a scalar is its text. */
type Outline = string | Outline[] | Map<string, { line: number; value: Outline }>;

function outline({ text, events, firstLine }: Parsed): Outline[] {
  const anchors = new Map<string, Outline>();
  let [next, offset, line] = [0, 0, firstLine];

  function children<Child>(read: () => Child): Child[] {
    const found = [];
    while (events[next]?.type !== EVENT_ID.POP) found.push(read());
    next++;
    return found;
  }

  function pair() {
    const start = Math.max(offset, startOffset(events[next] as NodeEvent));
    line += countLineBreaks(text.slice(offset, start));
    offset = start;
    const key = node();
    return [typeof key === 'string' ? key : '', { line, value: node() }] as const;
  }

  function content(event: Exclude<NodeEvent, { type: typeof EVENT_ID.ALIAS }>): Outline {
    if (event.type === EVENT_ID.SCALAR) return String(resolveScalar(text, event));
    return event.type === EVENT_ID.MAPPING ? new Map(children(pair)) : children(node);
  }

  function node(): Outline {
    const event = events[next++] as NodeEvent;
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor) ?? '';
    const found = content(event);
    if (anchor) anchors.set(anchor, found);
    return found;
  }

  const documents = [];
  while (next++ < events.length) documents.push(children(node)[0] ?? '');
  return documents;
}

function lineIn(node: Outline | undefined, [step, ...rest]: FieldPath): number | undefined {
  if (Array.isArray(node)) return lineIn(node[typeof step === 'number' ? step : 0], rest);
  if (!(node instanceof Map)) return undefined;
  const field = typeof step === 'string' ? node.get(step) : undefined;
  if (!field) return node.values().next().value?.line;
  return (rest.length ? lineIn(field.value, rest) : undefined) ?? field.line;
}

/** A longer document is known by its first line. To parse it again would hold up a deploy that has a Lease to renew. */
const LONGEST_DOCUMENT = 8 * 2 ** 20;

// Lines are wanted only for errors, and for one document after another. So it is parsed again, and only the last kept.
let latest: { source: Source; documents: Outline[] | undefined } | undefined;

/** The line of a field in one of the documents of some YAML, or of JSON, which is YAML too. */
export function findLine(source: Source, document: number, path: FieldPath, budget: Budget): number | undefined {
  if (source.text.length > LONGEST_DOCUMENT) return source.firstLine;
  if (latest?.source !== source) {
    latest = { source, documents: undefined };
    try {
      latest.documents = budget.borrow(parsingCost(source.text) * 2, () => outline(parse(source, budget)));
    } catch (error) {
      // It is too large for that, or is of the little JSON that is not YAML.
      if (!(error instanceof ManifestError)) throw error;
    }
  }
  return latest.documents ? lineIn(latest.documents[document], path) : source.firstLine;
}
