import { catalogFromCrd } from '@perkind/core/spec';
import * as fc from 'fast-check';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { parseDescriptor } from '../../generator/src/emit/descriptor.ts';
import { emitPackages } from '../../generator/src/emit/packages.ts';
import { planPackages } from '../../generator/src/plan.ts';
import { crdOf, objectOf } from '../support/objects.ts';

const PIECES = [...'\\/*"\'`\n\r\u2028{}@ a', '/*', '*/', '//', '${', '$&'];
const texts = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 4 }), {
  minLength: 2,
  maxLength: 4,
});

function stringsIn(node, found = []) {
  if (ts.isStringLiteral(node)) found.push(node.text);
  node.forEachChild((child) => void stringsIn(child, found));
  return found;
}

test('any text in a schema reaches the generated code as it is', async () => {
  const examples = [
    ['\\', '/*'],
    ['a\\', '//'],
    ['\\', '`'],
    ['\\', '/*', '*/'],
  ];
  for (const values of [...examples, ...(await fc.sample(texts, { seed: 1, numRuns: 60 }))]) {
    const field = (text) => ({ type: 'string', enum: values, default: text, pattern: text, description: text });
    const spec = objectOf(Object.fromEntries(values.map((text) => [`x${text}`, field(text)])));
    const plan = planPackages(catalogFromCrd(crdOf('Thing', 'x.example', spec), {}));
    const files = emitPackages(plan, { scope: '@x' }, 'workspace');
    for (const [path, text] of files) {
      if (!/\.[jt]s$/.test(path)) continue;
      const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
      expect(source.parseDiagnostics, text).toHaveLength(0);
      if (path.endsWith('thing.d.ts')) expect(stringsIn(source)).toEqual(expect.arrayContaining(values));
    }
    expect(parseDescriptor(files.get('kinds/x-example-thing/v1/index.js'))).toEqual(plan.packages[0].versions[0]);
  }
});
