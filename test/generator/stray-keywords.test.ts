import { toSnake, validate } from '@perkind/core';
import { catalogFromCrd } from '@perkind/core/spec';
import { expect, test } from 'vitest';
import { emitPackages } from '../../generator/src/emit/packages.ts';
import { planPackages } from '../../generator/src/plan.ts';
import { crdOf, objectOf } from '../support/objects.ts';

const TEXT = { type: 'string' };
const FIELDS = { properties: { someName: TEXT }, required: ['someName'] };

test.each([
  [{ type: 'array', items: TEXT, ...FIELDS }, 'string[]', ['a']],
  [{ type: 'array', items: TEXT, additionalProperties: TEXT, enum: ['a'] }, 'string[]', ['a']],
  [{ type: 'array', items: { ...TEXT, ...FIELDS } }, 'string[]', ['a']],
  [{ type: 'array', items: TEXT, format: 'int-or-string' }, 'string[]', ['a']],
  [{ ...TEXT, ...FIELDS, 'x-kubernetes-embedded-resource': true }, 'string', 'a'],
  [{ ...TEXT, enum: ['a', 1] }, '"a"', 'a'],
  [{ type: 'boolean', ...FIELDS, format: 'quantity' }, 'boolean', true],
  [{ type: 'object', additionalProperties: TEXT, items: TEXT }, '{ [key: string]: string; }', { someKey: 'a' }],
])('type decides in %j', async (steps, type, value) => {
  const plan = planPackages(catalogFromCrd(crdOf('Drill', 'x.example', objectOf({ steps })), {}));
  const [kind] = plan.packages[0].versions;
  const object = { metadata: { name: 'one' }, spec: { steps: value } };
  expect(emitPackages(plan, { scope: '@x' }, 'workspace').get('models/x.example/v1/drill.d.ts')).toContain(
    `steps?: ${type};`,
  );
  expect(await validate(kind, object)).toEqual([]);
  expect(toSnake(kind, object)).toEqual(object);
});
