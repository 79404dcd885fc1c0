import { existsSync, readFileSync } from 'node:fs';
import { toSnake, toWire } from '@perkind/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueOf } from '../support/arbitrary.ts';
import { hasShared, shared } from '../support/files.ts';
import { importKinds } from '../support/kinds.ts';

const kinds = await importKinds();

function expectRoundTrip(kind, wire) {
  const text = JSON.stringify(wire);
  expect(JSON.stringify(toWire(kind, toSnake(kind, wire)))).toBe(text);
  expect(JSON.stringify(wire)).toBe(text);
}

test('any object of any schema goes to snake_case and back', async () => {
  for (const kind of kinds)
    await fc.assert(
      fc.property(valueOf(kind.schema), (wire) => expectRoundTrip(kind, wire)),
      { seed: 7, numRuns: 30 },
    );
});

test.runIf(hasShared)("so does Kubernetes' own fixture of each kind, and no field of it stays in camelCase", () => {
  const fixtures = kinds
    .map((kind) => [kind, shared(`corpus/api-fixtures/${kind.group || 'core'}.${kind.version}.${kind.kind}.json`)])
    .filter(([, file]) => existsSync(file));
  // The other two, APIService and CustomResourceDefinition, are defined in other repositories.
  expect(fixtures).toHaveLength(kinds.length - 2);
  for (const [kind, file] of fixtures) {
    const wire = JSON.parse(readFileSync(file, 'utf8'));
    expectRoundTrip(kind, wire);
    const camel = JSON.stringify(toSnake(kind, wire)).match(/"\w*[A-Z]\w*(?<!Key)":/g) ?? [];
    // A free-form value holds an object of another kind.
    expect(
      camel.filter((key) => key !== '"apiVersion":'),
      kind.kind,
    ).toEqual([]);
  }
});
