import * as fc from 'fast-check';
import { expect } from 'vitest';
import { fuzz, unlessRefused } from '../../../../test/support/fuzz.ts';
import { stringifyJson } from '../util/json.ts';
import { parseDocuments } from './documents.ts';
import { toYaml } from './yaml.ts';

const TOKENS = [
  ...[
    'a',
    'b: ',
    ': ',
    '- ',
    '? ',
    '\n',
    '\n  ',
    '\r\n',
    '\t',
    ' ',
    '---\n',
    '...\n',
    '# c',
    '%YAML 1.1\n',
    '{',
    '}',
    '[',
    ']',
    ',',
    '"',
    "'",
    '\\',
    '|',
    '>-',
  ],
  ...[
    '&x ',
    '*x',
    '<<',
    '!!str ',
    '!!int ',
    '!!binary ',
    '!!merge ',
    '!x ',
    '0644',
    '1e400',
    '.inf',
    '~',
    'on',
    '__proto__',
    '9007199254740993',
    'é',
    '\\0',
    '\uFEFF',
  ],
];
const read = (text) => parseDocuments(text, 'fuzz').map(({ value }) => value);

fuzz(
  'any text is refused with a reason, or read as values that survive being written',
  fc.string({ unit: fc.constantFrom(...TOKENS), maxLength: 14, size: 'max' }),
  async (text) => {
    for (const value of (await unlessRefused(() => read(text))) ?? []) {
      expect(stringifyJson(read(toYaml({ value })))).toBe(stringifyJson([{ value }]));
    }
  },
  ['!!binary ', '!!int \n0644', '06449007199254740993'],
);
