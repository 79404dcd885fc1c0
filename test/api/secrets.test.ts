import { inspect } from 'node:util';
import { readManifests, validate } from '@perkind/core';
import { Secret } from '@perkind/secret';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';

const t = useSharedCluster();
const STORED = 'made-up-stored-value';
const secret = (name, word, labels) => ({ metadata: { name, labels }, stringData: { word } });

function expectHidden(shown, value) {
  const text = inspect(shown, { depth: null });
  for (const form of [value, btoa(value)]) expect(text).not.toContain(form);
}

describe('admission that quotes the stored value', () => {
  const policy = unique('quoting');
  const actions = ['Deny', 'Warn'];
  beforeAll(async () => {
    for (const action of actions) {
      const metadata = { name: `${policy}-${action.toLowerCase()}` };
      const apiVersion = 'admissionregistration.k8s.io/v1';
      const rule = { apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['UPDATE', 'DELETE'] };
      const validations = [{ expression: 'false', messageExpression: "'it was ' + string(oldObject.data.word)" }];
      const matchConstraints = { resourceRules: [rule], objectSelector: { matchLabels: { [policy]: action } } };
      t.kubectl(['create', '-f', '-'], {
        apiVersion,
        kind: 'ValidatingAdmissionPolicy',
        metadata,
        spec: { matchConstraints, validations },
      });
      const spec = { policyName: metadata.name, validationActions: [action] };
      t.kubectl(['create', '-f', '-'], { apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata, spec });
      await t.api(Secret).ensure(secret(action.toLowerCase(), STORED, { [policy]: action }));
    }
    for (const name of ['deny', 'warn'])
      await vi.waitUntil(
        () => t.tryKubectl(['label', 'secret', name, 'a=b', '--dry-run=server']).stderr.includes(btoa(STORED)),
        30_000,
      );
  });
  afterAll(() => t.kubectl(['delete', 'validatingadmissionpolicybinding', `${policy}-deny`, `${policy}-warn`]));

  test('shows it in no error', async () => {
    const blind = (await t.userWho(['patch', 'delete'], ['secrets'])).api(Secret);
    const [ref, changed] = [{ name: 'deny' }, secret('deny', 'new', { [policy]: 'Deny' })];
    const calls = [
      ...['apply', 'client-apply', 'patch', 'replace'].map((strategy) => t.api(Secret).ensure(changed, { strategy })),
      t.api(Secret).update(ref, () => changed),
      t.api(Secret).replace(changed),
      ...[t.api(Secret), blind].flatMap((api) => [api.patch(ref, changed), api.remove(ref)]),
    ];
    const errors = await Promise.all(calls.map(rejectionOf));
    for (const { message } of errors) expect(message).toMatch(/denied request: (it was )?\(hidden\)/);
    expectHidden(errors, STORED);
  });

  test('shows it in no warning', async () => {
    const { warnings } = await t.api(Secret).ensure(secret('warn', 'new', { [policy]: 'Warn' }), { check: true });
    const cluster = await t.connect({ onWarning: (warning) => warnings.push(warning) });
    await cluster.api(Secret).patch({ name: 'warn' }, secret('warn', 'new'));
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining('it was (hidden)')));
  });
});

test.each([
  'stringData: {password:hunter2}',
  'stringData: {password=hunter2, user: me}',
  'data: {"password hunter2": eA==}',
  'stringData: password:hunter2',
  'strinData: {password:hunter2}',
  'password:hunter2: x',
])('a Secret with `%s` is refused without its value', async (line) => {
  const text = `apiVersion: v1\nkind: Secret\nmetadata: {name: mistyped}\n${line}\n`;
  const [object] = await readManifests(new Blob([text]).stream());
  const problems = await validate(Secret, object);
  const errors = await Promise.all(
    [{}, { strategy: 'patch' }, { check: true }, { validate: true }].map((options) =>
      rejectionOf(t.cluster.ensureAll([object], options)),
    ),
  );
  expect(problems.length).toBeGreaterThan(0);
  expectHidden([problems, errors], 'hunter2');
  expect(t.stored('secret', 'mistyped')).toBeUndefined();
});
