import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { useFolders } from '../../../../test/support/files.ts';
import { ManifestError } from '../util/errors.ts';
import { sourceLocation } from './objects.ts';
import { readManifests } from './read.ts';
import { toYaml } from './yaml.ts';

const folderWith = useFolders();
const read = (content) => readManifests(Readable.from([content]));
const valueOf = async (yaml) => (await read(`kind: Bag\nvalue: ${yaml}\n`))[0].value;
const namesIn = async (content) => (await read(content)).map(({ kind, metadata }) => `${kind}/${metadata.name}`);
const json = (name) => JSON.stringify({ kind: 'A', metadata: { name } }, null, '\t');

test.each([
  ['[0644, 0o644, 0x1F, 0b101, 089, 1_000, 1e3]', [420, 420, 31, 5, 89, 1000, 1000]],
  ['[yes, no, on, off, y, n, Y, NO, ~]', [true, false, true, false, true, false, true, false, null]],
  ['[2024-01-01, 12:30, 1:30:00, =]', ['2024-01-01', '12:30', '1:30:00', '=']],
  ['{8080: a, 0644: b, on: c, n: d}', { 8080: 'a', 420: 'b', true: 'c', false: 'd' }],
  ['{k: first, k: second}', { k: 'second' }],
  ['[&b {size: 1}, {<<: *b, size: 2}, {size: 2, <<: *b}]', [{ size: 1 }, { size: 2 }, { size: 1 }]],
  ['{<<: [{a: 1}, {a: 2, b: 2}]}', { a: 1, b: 2 }],
  ['{!!merge <<: {host: a}, port: 1}', { host: 'a', port: 1 }],
  ['{<<: {"1": a, 2: b}, "1": c, 2: d}', { 1: 'c', 2: 'd' }],
  ['{k: 1, <<: {k: 2}, k: 3}', { k: 3 }],
  ['{"[object Object]": 1}', { '[object Object]': 1 }],
  ['{"<<": kept}', { '<<': 'kept' }],
  ['9007199254740993', 9007199254740993n],
])('%s', async (yaml, expected) => expect(await valueOf(yaml)).toEqual(expected));

test.each([
  ['after a block of text', ' s: |\n  hi\n :a: 1\n :b:\n  - x\n :c: 2', { s: 'hi\n', ':a': 1, ':b': ['x'], ':c': 2 }],
  ['after a folded block in a list', ' l:\n - >-\n  hi\n :a: 1', { l: ['hi'], ':a': 1 }],
  ['after an empty value', ' e:\n :a:\n ::b: 1', { e: null, ':a': null, '::b': 1 }],
])('a key may start with a colon %s', async (_, yaml, expected) =>
  expect(await valueOf(`\n${yaml}`)).toEqual(expected),
);

test.each([
  [' a: [\n  1,\n 2\n ]\n b: |\n  x\n c: {\n"k": 1,\n}\n d: 1', { a: [1, 2], b: 'x\n', c: { k: 1 }, d: 1 }],
  [' a: "x\nw\n\n z"\n b: \'p\nq\'\n c: |\n  t', { a: 'x w\nz', b: 'p q', c: 't\n' }],
  [' a:\t[ 1,\t\t"x\ty"\t]\n b: {\tk:\t1 }', { a: [1, 'x\ty'], b: { k: 1 } }],
  [' - a: {\n\t"k": 1\n }#note\n   b: "x"#note', [{ a: { k: 1 }, b: 'x' }]],
])('brackets, quotes and comments need no more white space than for kubectl (%#)', async (yaml, expected) =>
  expect(await valueOf(`\n${yaml}`)).toEqual(expected),
);

test('a field has its line, also after other documents, loose brackets and an alias', async () => {
  const yaml = 'kind: A\n---\n# note\nkind: B\nlist: [\n]\nbase: &b\n  :size: 1\nitems2:\n- a: 1\n- b: *b\n';
  const [, object] = await read(yaml.replaceAll('\n', '\r\n'));
  const paths = [[], ['base'], ['base', ':size'], ['items2', 1, 'b'], ['items2', 1, 'b', ':size'], ['base', 'none']];
  expect(paths.map((path) => sourceLocation(object, path))).toEqual(
    [4, 7, 8, 11, 8, 8].map((line) => `stream:${line}`),
  );
});

test('a huge document is not parsed again to find a line', async () => {
  const [, object] = await read(`kind: A\n---\nkind: B\nlong: ${'x'.repeat(2 ** 23)}\nlast: 1\n`);
  expect(sourceLocation(object, ['last'])).toBe('stream:2');
});

const BLOCK = 'kind: A\nk: |\n  é\n  b\n';
test.each([
  ['CRLF', BLOCK.replaceAll('\n', '\r\n')],
  ['a UTF-8 mark', `\uFEFF${BLOCK}`],
  ['UTF-16LE', Buffer.from(`\uFEFF${BLOCK}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${BLOCK}`, 'utf16le').swap16()],
])('a file with %s reads as a clean one', async (_, content) =>
  expect(await read(content)).toEqual([{ kind: 'A', k: 'é\nb\n' }]),
);

test.each([
  ['empty documents', '---\n# nothing\n---\nkind: A\nmetadata: {name: a}\n---\n', ['A/a']],
  ['JSON with tabs, after a comment', `# note\n${json('a')}`, ['A/a']],
  ['a stream of JSON', `${json('a')}\n${json('b')}`, ['A/a', 'A/b']],
  ['a document after "..."', 'kind: A\nmetadata: {name: a}\n...\nkind: A\nmetadata: {name: b}\n', ['A/a', 'A/b']],
  ['a typed list', 'kind: ConfigMapList\nitems: [{metadata: {name: a}}]', ['ConfigMap/a']],
  ['a kind that only ends in List', 'kind: AllowList\nmetadata: {name: a}\nitems: [x]', ['AllowList/a']],
])('%s', async (_, content, names) => expect(await namesIn(content)).toEqual(names));

const BOMB = [
  'a0: &a0 [x]',
  ...Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`),
];
test.each([
  ['kind: A\nv: .inf', /^stream:2: .inf and .nan/],
  ['kind: A\nv: "open\nw: 1', /within a double quoted scalar/],
  ['kind: A\nv: &x [*x]', /^stream:2: .* contains itself/],
  ['kind: A\n~: x', /^stream:2: a key is null/],
  ['kind: A\nv: &x 1\n---\nkind: A\nv: *x', /^stream:5: not valid YAML: unidentified alias/],
  [`# note\n${json('a')}\n${json('b')}`, /several JSON objects in a row/],
  ['```yaml\nkind: A\n```', /Markdown fence/],
  ['kind:\u00A0A\nv: 1', /non-breaking space/],
  ['// note\n{\n"kind": "A"}', /has \/\/ comments/],
  ['kind: A\nv: {{ name }}', /unrendered template/],
  ['kind: A\n---\nmetadata: {}', /^stream:3: this object has no "kind"/],
  ['# only a comment', /holds no objects/],
  [Buffer.from('kind: é', 'latin1'), /not valid UTF-8/],
  [BOMB.join('\n'), /aliases expand past the limit/],
  [`v: ${'['.repeat(5000)}`, /nested over 200 levels/],
  [`{"v":${'['.repeat(5000)}`, /nested over 200 levels/],
])('is refused with its cause (%#)', async (content, message) => {
  await expect(read(content)).rejects.toThrow(ManifestError);
  await expect(read(content)).rejects.toThrow(message);
});

test('an endless stream is refused at the limit', async () => {
  async function* endless() {
    for (const chunk = Buffer.alloc(2 ** 20, '#'); ;) yield chunk;
  }
  await expect(readManifests(endless())).rejects.toThrow('larger than the limit of 128 MiB');
});

test('a syntax error does not quote the file', async () => {
  await expect(read('kind: Secret\nword: "made-up-value\n  x: [')).rejects.not.toThrow('made-up-value');
});

test('a folder is read in order, and its inner folders on request', async () => {
  const folder = folderWith({ 'b.yml': json('b'), 'a.json': json('a'), 'notes.txt': 'no', 'inner/c.yaml': json('c') });
  expect((await readManifests(folder)).map(({ metadata }) => metadata.name)).toEqual(['a', 'b']);
  expect(await readManifests(folder, { recursive: true })).toHaveLength(3);
  await expect(readManifests(join(folder, 'none'))).rejects.toThrow('no such file or folder');
});

test('what is written reads back the same', async () => {
  const value = {
    a: 'yes',
    b: 'n',
    c: '0644',
    d: '0o644',
    e: '1_000',
    f: '12e03',
    on: '~',
    '<<': '=',
    controls: '\u202E\u009B\u001B\n',
    big: 2n ** 62n,
    small: 1e-7,
  };
  expect(await read(toYaml({ kind: 'A', value }))).toEqual([{ kind: 'A', value }]);
});
