import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { readManifests, toYaml } from '@perkind/core';
import { parseJson } from '@perkind/core/json';
import * as fc from 'fast-check';
import { expect, inject, test } from 'vitest';
import { filesBelow, hasShared, shared } from '../support/files.ts';
import { run } from '../support/processes.ts';

/** The objects that kubectl reads, with no server asked. An empty patch makes it print them. */
async function kubectlReads(files, input) {
  const { code, stdout, stderr } = await run(
    inject('access').kubectl,
    ['patch', '--local', '--type=json', '-p', '[]', '-o', 'json', '--show-managed-fields', '-f', [files].flat().join()],
    { input },
  );
  if (code !== 0) throw new Error(stderr);
  return stdout
    .split(/(?<=^\})\n/m)
    .filter(Boolean)
    .map(parseJson);
}

const bag = (spec) => ({ apiVersion: 'x.example/v1', kind: 'Bag', metadata: { name: 'x' }, spec });
const PIECES = [
  '0',
  '1',
  '7',
  '9',
  '_',
  '.',
  'e',
  'E',
  '-',
  '+',
  'x',
  'o',
  'b',
  ':',
  'y',
  'N',
  'on',
  'No',
  'null',
  '~',
  'F',
  '=',
  '<<',
  '2024-01-01',
];
const texts = (pieces, numRuns) =>
  fc.sample(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 }), { seed: 3, numRuns });

test('plain scalars mean what they mean to kubectl', async () => {
  const scalars = (await texts(PIECES, 4000)).filter((text) => !/:$|^-+$/.test(text));
  const yaml = `${toYaml(bag('SPEC')).replace(' SPEC', '')}${scalars.map((text) => `- ${text}\n`).join('')}`;
  const [[theirs], [ours]] = [await kubectlReads('-', yaml), await readManifests(Readable.from([yaml]))];
  const differing = scalars
    .map((text, index) => [text, theirs.spec[index], ours.spec[index]])
    .filter(([, a, b]) => (typeof a === 'string' ? a !== b : a != b));
  expect(differing).toEqual([]);
});

test('YAML that we write means the same to kubectl', async () => {
  const values = await texts(
    [...PIECES, ' ', '\n', '\t', '#', '"', "'", '\u0085', '\u2028', 'é', '!', '&', '*', '|', '%'],
    4000,
  );
  const object = bag({ values, keys: Object.fromEntries(values.map((text) => [text, 1])) });
  expect(await kubectlReads('-', toYaml(object))).toEqual([object]);
});

test('so does a nested list of objects, whatever ends each of them', async () => {
  const ends = await texts(['a', ' ', '\n', '\r', '---', '...', '\ufeff', '\0', '\u202e', '😀', '#'], 500);
  const objects = [...ends, 2n ** 63n - 1n, 1e-7, 0.1, {}, [], null].map((last) => bag({ last }));
  expect(await kubectlReads('-', toYaml([objects[0], false, [[objects.slice(1)]]]))).toEqual(objects);
});

// kubectl drops the second object of json-stream.yaml in silence, and we refuse the file. The others are no manifests.
const NOT_COMPARED = [
  'json-stream.yaml',
  'kubeconfig-duplicates.yaml',
  'playbook.yml',
  'binding-from-file.yaml',
  'core.v1.WatchEvent.json',
];

test.runIf(hasShared).each(['cases', 'corpus/manifests', 'corpus/crds', 'corpus/api-fixtures'])(
  'every file in %s reads as with kubectl',
  async (folder) => {
    const files = filesBelow(shared(folder)).filter(
      (file) => /\.(ya?ml|json)$/.test(file) && !NOT_COMPARED.includes(basename(file)),
    );
    expect(files.length).toBeGreaterThan(20);
    const theirs = await kubectlReads(files);
    const ours = await readManifests(files);
    expect(ours).toHaveLength(theirs.length);
    for (const [index, object] of ours.entries()) expect(object).toEqual(theirs[index]);
  },
);
