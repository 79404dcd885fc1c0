// A revision is one gzipped JSON document. Each object has a line of its own, so that it is written and read in turns.
import { Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { parseJson, stringifyJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { shareTime } from '../../util/turns.ts';
import { MAX_UNPACKED_BYTES } from './secrets.ts';

export const FORMAT = 1;
const FIRST_LINE = `{"format":${FORMAT},"objects":[`;
const LAST_LINE = ']}';
/** Each chunk is a trip to the thread that compresses. */
const CHUNK_LENGTH = 2 ** 16;

function* toChunks(objects: WireObject[]): Generator<string> {
  let chunk = `${FIRST_LINE}\n`;
  for (const [index, object] of objects.entries()) {
    chunk += `${index ? ',' : ''}${stringifyJson(object)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk + LAST_LINE;
}

export async function packObjects(objects: WireObject[]): Promise<Buffer> {
  const packed = Readable.from(toChunks(objects)).pipe(createGzip({ chunkSize: CHUNK_LENGTH }));
  return Buffer.concat((await packed.toArray()) as Buffer[]);
}

async function* unpackLines(parts: Buffer[]): AsyncGenerator<string> {
  const text = Readable.from(parts).pipe(createGunzip({ chunkSize: CHUNK_LENGTH }));
  let [rest, length] = ['', 0];
  for await (const chunk of text.setEncoding('utf8') as AsyncIterable<string>) {
    length += chunk.length;
    if (length > MAX_UNPACKED_BYTES) throw new RangeError('The revision is too long');
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

/** `onRead` sees each object that has a line of its own, before the next is parsed. */
export async function unpackObjects(parts: Buffer[], onRead?: (object: WireObject) => void): Promise<unknown> {
  const lines = unpackLines(parts);
  const first = String((await lines.next()).value);
  // Earlier releases wrote one line.
  if (first !== FIRST_LINE) return parseJson([first, ...(await Array.fromAsync(lines))].join('\n'));
  const objects: WireObject[] = [];
  for await (const line of lines) {
    if (line === LAST_LINE) continue;
    const object = parseJson(line.replace(/^,/, '')) as WireObject;
    onRead?.(object);
    objects.push(object);
    await shareTime();
  }
  return { format: FORMAT, objects };
}
