import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../util/json.ts';
import { packObjects, unpackObjects } from './revision-text.ts';

const objects = [
  { metadata: { name: 'lines' }, data: { text: '\n]}\n,\r\u2028' } },
  { metadata: { name: 'long' }, data: { text: 'é€😀'.repeat(50_000) } },
  { metadata: { name: 'exact' }, spec: { big: 2n ** 62n } },
];

test.each([[objects], [[]]])('a revision is one JSON document, and reads back from any cut (%#)', async (objects) => {
  const bytes = await packObjects(objects);
  expect(parseJson(gunzipSync(bytes).toString())).toEqual({ format: 1, objects });
  expect(await unpackObjects([bytes.subarray(0, 20), bytes.subarray(20)])).toEqual({ format: 1, objects });
});

test.each([undefined, 2])('the same document in another layout is read too (indent %s)', async (indent) => {
  const content = { format: 1, objects };
  expect(await unpackObjects([gzipSync(stringifyJson(content, indent))])).toEqual(content);
});

test('one that is cut short is refused, and never read in part', async () => {
  const bytes = await packObjects(objects);
  for (const end of [0, bytes.length >> 1, bytes.length - 4])
    await expect(unpackObjects([bytes.subarray(0, end)])).rejects.toThrow();
});
