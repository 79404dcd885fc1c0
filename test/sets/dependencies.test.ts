import { SetError } from '@perkind/core';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment, job } from '../support/objects.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const actionsOf = ({ results }) => results.map(({ action }) => action);
const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });
const after = (object, ...entries) => annotated(object, { 'config.kubernetes.io/depends-on': entries.join(', ') });
const writtenNames = () => proxy.writes().map((line) => /([^/?]+)(\?|$)/.exec(line)[1]);

const NOW = new Date().toISOString();
const END = { succeeded: ['SuccessCriteriaMet', 'Complete'], failed: ['FailureTarget', 'Failed'] };
const finish = (name, outcome) =>
  t.setStatus('job', name, {
    [outcome]: 1,
    startTime: NOW,
    ...(outcome === 'succeeded' && { completionTime: NOW }),
    conditions: END[outcome].map((type) => ({ type, status: 'True', reason: 'Test' })),
  });
const heldJob = (name) => job(name, { managedBy: 'example.com/test' });

test('a Deployment is written only once its migration has finished, and is removed before it', async () => {
  const objects = [after(deployment('web'), 'batch/Job/migrate'), heldJob('migrate'), configMap('free')];
  const cluster = await proxy.connect();
  expect(actionsOf(await cluster.ensureAll(objects, { check: true }))).toEqual(['created', 'created', 'created']);

  const running = cluster.ensureAll(objects);
  await expect.poll(() => proxy.requests.some((line) => /jobs\?.*watch/.test(line))).toBe(true);
  expect(writtenNames()).toEqual(['free', 'migrate']);
  finish('migrate', 'succeeded');
  expect(actionsOf(await running)).toEqual(['created', 'created', 'created']);
  expect(t.stored('deployment', 'web')).toBeDefined();

  proxy.reset();
  await cluster.removeAll(objects);
  expect(writtenNames()).toEqual(['web', 'migrate', 'free']);
});

test('what depends on a failed or unready object is not written', async () => {
  const objects = [after(deployment('api'), `batch/namespaces/${t.namespace}/Job/bad`), heldJob('bad')];
  const late = await rejectionOf(t.cluster.ensureAll(objects, { timeout: 200 }));
  expect([late.message, actionsOf(late)]).toEqual([
    expect.stringMatching(/Job \S+bad: timed out/),
    ['skipped', 'created'],
  ]);

  finish('bad', 'failed');
  const { results } = await t.cluster.ensureAll([...objects, configMap('other')], { continueOnError: true });
  expect(actionsOf({ results })).toEqual(['failed', 'unchanged', 'created']);
  expect(results[0].error.message).toMatch(/not written, as it needs Job \S+bad: failed/);
  await expect(t.cluster.ensureAll([objects[0]])).rejects.toThrow(/api: not written, as it needs Job \S+bad: failed/);
  expect(t.stored('deployment', 'api')).toBeUndefined();
});

test.each([
  [
    [after(configMap('a'), '/ConfigMap/b'), after(configMap('b'), '/ConfigMap/a')],
    /cycle: \S+ \S+a needs \S+ \S+b needs/,
  ],
  [[after(configMap('a'), '/ConfigMap/a')], /cycle/],
  [
    [
      after({ kind: 'Namespace', metadata: { name: 'n' } }, '/namespaces/n/ConfigMap/a'),
      configMap('a', {}, { namespace: 'n' }),
    ],
    /cycle: Namespace n needs ConfigMap n\/a needs Namespace n/,
  ],
  [
    [after(configMap('a'), 'batch/Job/migrat'), heldJob('migrate')],
    /nor in the cluster; did you mean "batch\/Job\/migrate"/,
  ],
  [[after(configMap('a'), 'Job/migrate')], /depends-on"\]: "Job\/migrate" is neither GROUP\/KIND\/NAME/],
])('a mistake is refused before any write: %#', async (objects, message) => {
  const error = await rejectionOf((await proxy.connect()).ensureAll([configMap('innocent'), ...objects]));
  expect(error).toBeInstanceOf(SetError);
  expect([error.message, proxy.writes()]).toEqual([expect.stringMatching(message), []]);
});

test('a namespace or CRD that waits holds back its objects, and a webhook still goes last', async () => {
  const [name, group] = [unique('late'), `${unique('late')}.example.com`];
  const hook = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name },
  };
  t.kubectl(['create', 'configmap', 'outside']);
  await (
    await proxy.connect()
  ).ensureAll([
    hook,
    { apiVersion: `${group}/v1`, kind: 'Part', metadata: { name: 'part', namespace: name } },
    after(crdOf('Part', group), `/Namespace/${name}`),
    after({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }, '/ConfigMap/first'),
    after(configMap('first'), '/ConfigMap/outside'),
  ]);
  expect(writtenNames()).toEqual(['first', name, `parts.${group}`, 'part', name]);
});

test('the annotation recreate lets one object alone be recreated', async () => {
  const pair = (image) => [
    annotated(job('again', {}, image), { 'perkind.dev/recreate': 'true' }),
    job('once', {}, image),
  ];
  await t.cluster.ensureAll(pair('example.invalid/app:1'));
  const result = await t.cluster.ensureAll(pair('example.invalid/app:2'), { continueOnError: true });
  expect(actionsOf(result)).toEqual(['recreated', 'failed']);
  expect(t.stored('job', 'again').spec.template.spec.containers[0].image).toBe('example.invalid/app:2');
});
