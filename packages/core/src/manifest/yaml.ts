import { dump, loadAll, YAMLException, type EventType, type LoadOptions, type State } from 'js-yaml';
import { ManifestError } from '../errors.ts';
import { isList, isObject, setOwn, type JsonObject } from '../json.ts';
import { MAX_DEPTH } from '../schema/plain.ts';
import type { FieldPath } from '../wording.ts';
import { READ_SCHEMA, WRITE_SCHEMA } from './scalars.ts';

/** How much aliases may add to a file: each value counts 8, plus the length of its text. */
const MAX_ALIAS_GROWTH = 16 * 2 ** 20;

export interface Document {
  value: unknown;
  /** The line of a field, or of the nearest thing around it that has one. */
  lineOf(path: FieldPath): number | undefined;
}

// While parsing, each key is rewritten as MARK, role, line, position and name. So the parser's objects keep every
// pair in its written order, which kubectl's merge rule needs, and know their lines.
const MARK = '\0';
const MARKED_KEY = /^\0([km])(\d+),\d+,/;
const MERGE_TAG = 'tag:yaml.org,2002:merge';

function parseKey(key: string): { name: string; line?: number; merges?: boolean } {
  const [prefix, role, line] = MARKED_KEY.exec(key) ?? [];
  return prefix ? { name: key.slice(prefix.length), line: Number(line), merges: role === 'm' } : { name: key };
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

type ParserState = State & { tag: string | null; result: unknown };

function parse(text: string, file: string, firstLine: number): unknown[] {
  const colon = /[ \t]*:/y;
  function listener(event: EventType, parser: State) {
    const state = parser as ParserState;
    if (event !== 'close') return;
    const line = state.line + firstLine;
    const result = state.result as unknown;
    if (Number.isNaN(result))
      throw new ManifestError(file, line, '.inf and .nan have no JSON form; put the value in quotes');
    colon.lastIndex = state.position;
    if (!colon.test(state.input)) return;
    if (typeof result === 'object') {
      const cause =
        result === null
          ? 'a key is null or empty; put it in quotes'
          : 'a key must be text; is this an unrendered template?';
      throw new ManifestError(file, line, cause);
    }
    const merges = result === '<<' && (state.tag === '?' || state.tag === MERGE_TAG);
    state.tag = '?';
    state.result = `${MARK}${merges ? 'm' : 'k'}${line},${state.position},${result as string}`;
  }

  try {
    const options: LoadOptions & { maxDepth: number } = {
      schema: READ_SCHEMA,
      json: true,
      listener,
      maxDepth: MAX_DEPTH + 2,
    };
    return loadAll(text, null, options);
  } catch (error) {
    // The library's own message quotes the lines around the fault, which may hold a secret.
    if (!(error instanceof YAMLException)) throw error;
    const cause = error.reason.includes('maxDepth')
      ? `nested over ${MAX_DEPTH} levels`
      : error.reason.replace(/ "[^]*"$|: .*$/, '');
    const { line } = error.mark;
    const nearby = text
      .split('\n', line + 1)
      .slice(-3)
      .join('\n');
    const slip = SLIPS.find(([pattern]) => pattern.test(nearby))?.[1];
    throw new ManifestError(file, line + firstLine, `not valid YAML: ${slip ?? cause}`);
  }
}

function lineIn(parsed: unknown, path: FieldPath): number | undefined {
  const [step, ...rest] = path;
  if (isList(parsed)) return lineIn(parsed[typeof step === 'number' ? step : 0], rest);
  if (!isObject(parsed)) return undefined;
  const keys = Object.keys(parsed);
  const key = keys.findLast((candidate) => parseKey(candidate).name === step);
  if (key === undefined) return parseKey(keys[0] ?? '').line;
  return (rest.length ? lineIn(parsed[key], rest) : undefined) ?? parseKey(key).line;
}

/** The lines of fields in JSON text, which is YAML too. It is parsed again for that, once and only if asked. */
export function linesInJson(text: string, file: string, firstLine: number): Document['lineOf'] {
  let parsed: unknown;
  return (path) => {
    try {
      return lineIn((parsed ??= parse(text, file, firstLine)[0]), path);
    } catch {
      // A little of JSON is not YAML.
      parsed = {};
      return firstLine;
    }
  };
}

/** Reads YAML as kubectl does. Aliases are expanded, so that no two places share a value. */
export function parseYaml(text: string, file: string): Document[] {
  let allowance = text.length * 8 + MAX_ALIAS_GROWTH;

  function expand(parsed: unknown, depth: number, line: number | undefined): unknown {
    allowance -= 8 + (typeof parsed === 'string' ? parsed.length : 0);
    if (allowance < 0)
      throw new ManifestError(file, line, `aliases expand past the limit of ${MAX_ALIAS_GROWTH / 2 ** 20} MiB`);
    if (depth > MAX_DEPTH)
      throw new ManifestError(file, line, `nested over ${MAX_DEPTH} levels, or an alias contains itself`);
    if (isList(parsed)) return parsed.map((item) => expand(item, depth + 1, line));
    if (!isObject(parsed)) return parsed;

    const object: JsonObject = {};
    for (const key of Object.keys(parsed)) {
      const { name, merges, line: keyLine = line } = parseKey(key);
      // `{{ name }}` is a mapping whose key is a mapping.
      if (key === '[object Object]')
        throw new ManifestError(file, line, 'a key must be text; is this an unrendered template?');
      const value = expand(parsed[key], depth + 1, keyLine);
      if (!merges) setOwn(object, name, value);
      // A merge overrides the keys before it. In a list of merges, the first wins.
      else
        for (const source of [value].flat().reverse()) {
          if (!isObject(source)) throw new ManifestError(file, keyLine, '"<<" takes a mapping or a list of mappings');
          for (const [merged, inner] of Object.entries(source)) setOwn(object, merged, inner);
        }
    }
    return object;
  }

  return parse(text, file, 1).map((parsed) => ({
    value: expand(parsed, 0, undefined),
    lineOf: (path) => lineIn(parsed, path),
  }));
}

/** YAML that kubectl reads back as the same value. */
export const toYaml = (value: unknown): string =>
  dump(value, { schema: WRITE_SCHEMA, lineWidth: -1, noRefs: true, noArrayIndent: true });
