import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { useFolders } from '../../../../test/support/files.ts';
import { run } from '../../../../test/support/processes.ts';
import { readManifests } from './read.ts';

const folderWith = useFolders();
const MIB = 2 ** 20;
const TOO_MUCH = 'too many values, lines or objects';
const doubling = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`);

/** Reads in a process of its own, which has less than 1 GB. */
async function outcomeOfReading(source, input) {
  const script = `import { readManifests } from ${JSON.stringify(join(import.meta.dirname, 'read.ts'))};
    console.log(await readManifests(process.argv[1]).then((objects) => objects.length, (error) => error.message));`;
  const args = ['--max-old-space-size=700', '--input-type=module', '-e', script, '--', source];
  return (await run(process.execPath, args, { input })).stdout;
}

test.each([
  ['an alias bomb after padding', () => `#${'x'.repeat(60 * MIB)}\na0: &a0 [x]\n${doubling.join('')}`, 'aliases'],
  ['tiny YAML values', () => `kind: A\nv: [${'{},'.repeat(10 * MIB)}]`, TOO_MUCH],
  ['tiny JSON values', () => `{"kind":"A","v":[${'{},'.repeat(20 * MIB)}{}]}`, TOO_MUCH],
  ['a text of tiny lines', () => `kind: A\nv: |\n${' x\n'.repeat(20 * MIB)}`, TOO_MUCH],
  ['keys that are numbers', () => `kind: A\nv:\n${'- 1000: 1\n'.repeat(200_000)}`, TOO_MUCH],
  ['tiny JSON documents', () => '{"kind":"A"}'.repeat(4 * MIB), TOO_MUCH],
  ['a list of tiny objects', () => `{"kind":"AList","items":[${'{},'.repeat(2 * MIB)}{}]}`, TOO_MUCH],
])('%s is refused, and does not run out of memory', async (_, input, cause) =>
  expect(await outcomeOfReading('-', input())).toContain(cause),
);

test('the files of a folder share the limits', async () => {
  const file = `kind: A\nv: &v ${'x'.repeat(MIB)}\nw: [${'*v,'.repeat(10)}]`;
  const folder = folderWith({ 'a.yaml': file, 'b.yaml': file });
  expect(await readManifests(join(folder, 'b.yaml'))).toHaveLength(1);
  await expect(readManifests(folder)).rejects.toThrow('b.yaml:3: aliases expand past the limit of 16 MiB');
});

test('one object may have half a million values', async () => {
  const input = JSON.stringify({ kind: 'A', spec: Array(600_000).fill(0) });
  await expect(readManifests(Readable.from([input]))).rejects.toThrow('an object has over 500000 values');
});

test('10,000 objects are well within the limits', async () => {
  const data = Array.from({ length: 20 }, (_, index) => `  key${index}: value\n`).join('');
  const input = `---\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n${data}`.repeat(10_000);
  expect(await readManifests(Readable.from([input]))).toHaveLength(10_000);
});
