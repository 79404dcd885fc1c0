import { ConfigMap } from '@perkind/config-map';
import { runTask } from '@perkind/core';
import { app } from '@perkind/core/app';
import { Deployment } from '@perkind/deployment/snake';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';

const t = useSharedCluster();

const failure = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

test("the server's refusals are told apart by id", async () => {
  const api = t.api(ConfigMap);
  const name = unique('ids');
  await api.create(configMap(name));
  const errors = await Promise.all(
    [
      api.create(configMap(name)),
      api.get({ name: unique('absent') }),
      api.remove({ name }, { preconditions: { uid: 'another' } }),
      api.remove({ name }, { preconditions: { resourceVersion: '1' } }),
      api.ensure({ ...configMap(name), dta: {} }),
      api.ensure(configMap('Not_A_Name')),
      api.removeMatching({}),
    ].map(failure),
  );
  expect(errors.map(({ id }) => id)).toEqual([
    'already-exists',
    'not-found',
    'uid-mismatch',
    'resource-version-mismatch',
    'unknown-field',
    'invalid',
    'empty-selector',
  ]);
});

test('a remedy is data, and whoever connects words it, also in a set and in warnings', async () => {
  const frozen = (key) => ({ ...configMap('frozen', { key }), immutable: true });
  await t.api(ConfigMap).ensure(frozen('a'));
  const error = await failure(t.api(ConfigMap).ensure(frozen('b')));
  expect(error).toMatchObject({ id: 'immutable-field', remedy: { action: 'set', option: 'recreate', value: true } });
  expect(error.message).toContain('add `recreate: true`');
  expect(error.message).not.toContain('--');

  const wordRemedy = ({ option }) => option && `press ${option}`;
  const cluster = await t.connect({ wordRemedy });
  const stopped = await failure(cluster.ensureAll([frozen('b')]));
  expect(stopped).toMatchObject({ id: 'set-stopped', message: expect.stringContaining('press recreate') });
  expect(stopped.results[0].error).toMatchObject({ id: error.id, remedy: error.remedy });

  const { object: stale } = await cluster.api(ConfigMap).ensure(configMap('stale', { key: 'a' }));
  await cluster.api(ConfigMap).ensure(configMap('stale', { key: 'b' }));
  const { warnings } = await cluster.api(ConfigMap).ensure(stale);
  expect(warnings).toEqual([expect.stringContaining('use `update`, or press ifUnchanged')]);
});

test("only paths are put in snake_case, and nothing of the user's that looks like one", async () => {
  const containers = [{ name: 'web', image: 'example.invalid/web:1', imagePulPolicy: 'Always' }];
  const template = { metadata: { labels: { app: 'web' } }, spec: { containers } };
  const spec = { min_ready_seconds: 'soon', selector: { match_labels: { app: 'web' } }, template };
  const error = await failure(t.api(Deployment).ensure({ metadata: { name: 'web' }, spec }, { validate: true }));
  expect(error.message).toContain('spec.min_ready_seconds: ');
  expect(error.message).toContain('imagePulPolicy: unknown field; did you mean "image_pull_policy"?');
  expect(error.stack).toContain(error.message);
});

test('dryRun is refused with a pointer to check', async () => {
  const object = configMap('never');
  for (const options of [{ dryRun: true }, { dry_run: 'All' }]) {
    for (const work of [
      t.api(ConfigMap).ensure(object, options),
      app(t.cluster, { name: 'a' }).deploy([object], options),
    ])
      expect(await failure(work)).toMatchObject({
        id: 'unknown-option',
        remedy: { option: 'check', value: true },
        message: expect.stringContaining('`check: true`'),
      });
  }
  await expect(runTask({ definition: object, dry_run: true }, { cluster: t.cluster })).rejects.toThrow('check mode');
  expect(await t.api(ConfigMap).find({ name: 'never' })).toBeUndefined();
});

test.each([{ wait: { timeout: 50 } }, { wait: true, timeout: 50 }])('%j limits every wait', async (options) => {
  const api = t.api(ConfigMap);
  const name = unique('held');
  const held = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { name }, finalizers: ['a.b/c'] } };
  const never = { wait: { predicate: () => false, ...options.wait }, timeout: options.timeout };
  const waits = [
    () => api.ensure(held, never),
    () => api.remove({ name }, options),
    () => api.removeMatching({ labelSelector: { name }, ...options }),
    () => t.cluster.removeAll([held], options),
    () => api.waitFor({ name }, { for: 'deleted', ...options, ...(options.timeout && { wait: undefined }) }),
  ];
  for (const wait of waits) await expect(wait()).rejects.toThrow('timed out after 0.05 s');
  await api.patch({ name }, { metadata: { finalizers: null } });
});

test('a bad limit is refused before the delete', async () => {
  await t.api(ConfigMap).ensure(configMap('spared'));
  const error = await failure(t.api(ConfigMap).remove({ name: 'spared' }, { wait: { timeout: '1m' } }));
  expect([error.id, t.stored('configmap', 'spared').metadata.name]).toEqual(['invalid-option', 'spared']);
});
