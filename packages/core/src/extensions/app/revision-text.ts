// A revision is one gzipped JSON document. Each object has a line of its own, so that it is written and read in turns.
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { createGzip, gunzip } from 'node:zlib';
import { parseJson, stringifyJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { mapInTurns } from '../../util/turns.ts';
import { MOST_BYTES } from './secrets.ts';

export const FORMAT = 1;
const FIRST_LINE = `{"format":${FORMAT},"objects":[\n`;
const LAST_LINE = ']}';
/** Each chunk is a trip to the thread that compresses. */
const CHUNK_LENGTH = 2 ** 18;

function* toChunks(objects: WireObject[]): Generator<string> {
  let chunk = FIRST_LINE;
  for (const [index, object] of objects.entries()) {
    chunk += `${index ? ',' : ''}${stringifyJson(object)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk + LAST_LINE;
}

export const packObjects = (objects: WireObject[]): Promise<Buffer> =>
  buffer(Readable.from(toChunks(objects)).compose(createGzip({ chunkSize: CHUNK_LENGTH })));

function* objectLines(text: Buffer): Generator<string> {
  for (let start = FIRST_LINE.length, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1)
    yield text.toString('utf8', start, end).replace(/^,/, '');
}

export async function unpackObjects(bytes: Buffer): Promise<unknown> {
  const text = await promisify(gunzip)(bytes, { maxOutputLength: MOST_BYTES, chunkSize: CHUNK_LENGTH });
  const hasLines =
    text.toString('utf8', 0, FIRST_LINE.length) === FIRST_LINE &&
    text.toString('utf8', text.lastIndexOf('\n') + 1) === LAST_LINE;
  // Earlier releases wrote one line.
  return hasLines
    ? { format: FORMAT, objects: await mapInTurns(objectLines(text), parseJson) }
    : parseJson(text.toString());
}
