import { Deployment } from '@perkind/deployment/snake';
import { Secret } from '@perkind/secret';
import { expect, test } from 'vitest';
import { crdOf, deployment, objectOf } from '../../../../test/support/objects.ts';
import { compileKind } from '../spec/compile.ts';
import { catalogFromCrd } from '../spec/crd.ts';
import { validate } from './validate.ts';

async function problemsOf(schema, value) {
  const { kinds, definitions } = catalogFromCrd(crdOf('Thing', 'example.com', objectOf({ value: schema })), {});
  return validate(compileKind(kinds[0], definitions), { metadata: { name: 'x' }, spec: { value } });
}

test('every problem comes at once, with paths in the casing of the caller', async () => {
  const container = {
    image_pull_policy: 'Alway',
    resources: { limits: { cpu: '1 core' } },
    ports: [{ container_port: '80' }],
  };
  const problems = await validate(Deployment, deployment('x', { min_redy_seconds: 1 }, { containers: [container] }));
  const at = 'spec.template.spec.containers[0]';
  expect(Object.fromEntries(problems.map(({ path, message }) => [path, message]))).toEqual({
    'spec.min_redy_seconds': 'unknown field; did you mean "min_ready_seconds"?',
    [`${at}.name`]: 'is required',
    [`${at}.image_pull_policy`]: 'must be one of "Always", "IfNotPresent", "Never"; did you mean "Always"?',
    [`${at}.ports[0].container_port`]: 'must be of type integer, not string',
    [`${at}.resources.limits.cpu`]: 'must be a quantity, such as 500m or 2Gi',
  });
});

test('an unknown field is no problem unless strict', async () => {
  expect(await validate(Deployment, deployment('x', { newer: 1 }), { strict: false })).toEqual([]);
});

test('a message never quotes the value', async () => {
  expect(await validate(Secret, { metadata: { name: 'x' }, data: { key: 'not base64!' } })).toEqual([
    { path: 'data.key', message: 'must be base64' },
  ]);
});

test.each([
  [{ type: 'string', pattern: '(?i)^abc$' }, 'ABC', 'abd'],
  [{ type: 'string', pattern: '^\\p{L}+$' }, 'é', 'p{L}'],
  [{ type: 'string', pattern: '^[[:punct:]]$' }, '!', 'p'],
  [{ type: 'string', enum: ['', 'a'] }, '', 'b'],
  [{ type: 'string', maxLength: 1 }, '😀', 'ab'],
  [{ type: 'integer', minimum: 1, exclusiveMinimum: true }, 2n ** 60n, 1],
  [{ type: 'array', items: { type: 'string', nullable: true }, maxItems: 1 }, [null], ['a', 'b']],
  [{ 'x-kubernetes-int-or-string': true }, '5%', true],
])('%j', async (schema, good, bad) => {
  expect(await problemsOf(schema, good)).toEqual([]);
  expect(await problemsOf(schema, bad)).toMatchObject([{ path: 'spec.value' }]);
});
