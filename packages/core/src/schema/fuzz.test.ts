import * as fc from 'fast-check';
import { expect } from 'vitest';
import { valueOf } from '../../../../test/support/arbitrary.ts';
import { fuzz } from '../../../../test/support/fuzz.ts';
import { importKinds } from '../../../../test/support/kinds.ts';
import { toSnake, toWire } from './casing.ts';
import { snakeCase, snakeNames } from './names.ts';
import { validate } from './validate.ts';

const kinds = await importKinds();
const objects = fc.nat(kinds.length - 1).chain((index) => fc.tuple(fc.constant(index), valueOf(kinds[index].schema)));

fuzz('any object goes to snake_case and back, and gets a verdict', objects, async ([index, wire]) => {
  const kind = kinds[index];
  expect(JSON.stringify(toWire(kind, toSnake(kind, wire)))).toBe(JSON.stringify(wire));
  expect(await validate(kind, wire)).toBeInstanceOf(Array);
});

const NAMES = fc.string({ unit: fc.constantFrom('a', 's', 'v', 'A', 'IP', 'V', '4', '_', '-', 'é'), maxLength: 5 });

fuzz('no two siblings share a name in either spelling', fc.uniqueArray(NAMES, { size: 'medium' }), (siblings) => {
  const { renamed } = snakeNames(siblings);
  const spellings = siblings.flatMap((name) => [
    ...new Set([name, Object.hasOwn(renamed, name) ? renamed[name] : name]),
  ]);
  expect(new Set(spellings).size).toBe(spellings.length);
  for (const name of siblings)
    expect(snakeCase(name).replaceAll('_', '').toLowerCase()).toBe(name.replaceAll('_', '').toLowerCase());
});
