import { ManifestError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { MAX_DEPTH } from '../schema/plain.ts';
import { linesInJson, parseYaml, type Document } from './yaml.ts';

export const MAX_BYTES = 128 * 2 ** 20;

export const tooLarge = (file: string) =>
  new ManifestError(file, undefined, `larger than the limit of ${MAX_BYTES / 2 ** 20} MiB; split it`);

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

/** Where each of several JSON objects in a row ends. */
function* objectEnds(text: string, file: string): Generator<number> {
  let depth = 0;
  let quoted = false;
  for (const { 0: token, index } of text.matchAll(/\\[^]|["{}[\]]/g)) {
    if (token === '"') quoted = !quoted;
    else if (quoted || token.length > 1) continue;
    else if (token === '}' || token === ']') {
      if (--depth === 0) yield index + 1;
    } else if (++depth > MAX_DEPTH) throw new ManifestError(file, undefined, `nested over ${MAX_DEPTH} levels`);
  }
}

/** The objects of a JSON stream, or undefined if it is not one. */
function parseJsonStream(text: string, file: string): Document[] | undefined {
  const documents: Document[] = [];
  let consumed = 0;
  let line = 1;
  for (const end of objectEnds(text, file)) {
    const source = text.slice(consumed, end);
    try {
      documents.push({
        value: parseJson(source),
        lineOf: linesInJson(source, file, line),
      });
    } catch {
      return undefined;
    }
    consumed = end;
    line += source.match(/\n/g)?.length ?? 0;
  }
  return text.slice(consumed).trim() ? undefined : documents;
}

/** The documents of YAML or JSON text, empty ones left out. */
export function parseDocuments(text: string, file: string): Document[] {
  if (text.length > MAX_BYTES) throw tooLarge(file);
  if (text.includes('\0'))
    throw new ManifestError(
      file,
      undefined,
      'holds NUL bytes: it is binary, or UTF-16 with no byte order mark; save it as UTF-8',
    );
  const documents = (/^\s*\{/.test(text) ? parseJsonStream(text, file) : undefined) ?? parseYaml(text, file);
  return documents.filter(({ value }) => value !== null && value !== undefined);
}
