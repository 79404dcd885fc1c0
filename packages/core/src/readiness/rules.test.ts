import { expect, test } from 'vitest';
import { withoutSchema } from '../api/discovery.ts';
import { judgeReadiness } from './rules.ts';

const is = (type, status = 'True', more = {}) => ({ conditions: [{ type, status, ...more }] });
const seen = (status) => ({ observedGeneration: 2, ...status });
const full = { replicas: 2, updatedReplicas: 2, availableReplicas: 2, readyReplicas: 2 };
const ROUTE = 'HTTPRoute.gateway.networking.k8s.io';
const parents = (...names) => ({ parentRefs: names.map((name) => ({ name })) });
const by = (name, status) => ({ parentRef: { name }, ...status });
const two = { replicas: 2 };

test.each([
  [
    'Backup.example.com',
    {},
    { observedGeneration: 1, ...is('Ready', 'False', seen({ reason: 'Bad' })) },
    'pending: Ready is False (Bad)',
  ],
  [
    'Backup.example.com',
    {},
    { observedGeneration: 1, ...is('Ready', 'True', seen()) },
    'pending: its controller has not yet seen',
  ],
  ['Deployment.apps', two, seen(full), 'ready'],
  ['Deployment.apps', two, { ...full, observedGeneration: 1 }, 'pending: its controller has not yet seen generation 2'],
  ['Deployment.apps', two, seen({ ...full, replicas: 3 }), 'pending: 1 old replicas'],
  ['Deployment.apps', two, seen(is('Progressing', 'False', { reason: 'ProgressDeadlineExceeded' })), 'failed'],
  [
    'DeploymentConfig.apps.openshift.io',
    two,
    seen({ ...full, availableReplicas: 1 }),
    'pending: 1 of 2 replicas are available',
  ],
  ['DeploymentConfig.apps.openshift.io', two, seen(full), 'ready'],
  ['StatefulSet.apps', two, seen({ ...full, updatedReplicas: 1 }), 'pending'],
  [
    'StatefulSet.apps',
    { ...two, updateStrategy: { rollingUpdate: { partition: 1 } } },
    seen({ ...full, updatedReplicas: 1 }),
    'ready',
  ],
  ['DaemonSet.apps', {}, seen({ desiredNumberScheduled: 1, updatedNumberScheduled: 1 }), 'pending: 0 of 1'],
  ['DaemonSet.apps', {}, seen({}), 'ready'],
  ['ReplicaSet.apps', two, seen(full), 'ready'],
  ['Pod', {}, { phase: 'Running', ...is('Ready') }, 'ready'],
  [
    'Pod',
    {},
    { containerStatuses: [{ name: 'a', state: { waiting: { reason: 'ErrImagePull' } } }] },
    'pending: it is Pending; container a: ErrImagePull',
  ],
  ['Pod', {}, { phase: 'Failed' }, 'failed'],
  ['Job.batch', {}, { active: 1, startTime: '2030-01-01T00:00:00Z' }, 'pending'],
  ['Job.batch', {}, is('Complete'), 'ready'],
  ['PersistentVolumeClaim', {}, { phase: 'Pending' }, 'pending'],
  ['PersistentVolumeClaim', {}, { phase: 'Bound' }, 'ready'],
  ['Service', { type: 'LoadBalancer' }, { loadBalancer: {} }, 'pending'],
  ['Service', { type: 'LoadBalancer' }, { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } }, 'ready'],
  ['Namespace', {}, { phase: 'Terminating' }, 'pending'],
  ['CustomResourceDefinition.apiextensions.k8s.io', {}, is('NamesAccepted', 'False'), 'failed'],
  ['APIService.apiregistration.k8s.io', {}, is('Available', 'False'), 'pending'],
  ['Thing.example.com', {}, is('Ready', 'True', { observedGeneration: 1 }), 'pending'],
  ['Thing.example.com', {}, is('Ready', 'True', { observedGeneration: 2 }), 'ready'],
  ['Thing.example.com', {}, { conditions: null }, 'ready'],
  ['Thing.example.com', {}, { observedGeneration: '1', ...is('Ready') }, 'pending: its controller has not yet seen'],
  ['Thing.example.com', {}, is('Ready', 'True', { observedGeneration: '1' }), 'pending'],
  ['Thing.example.com', {}, { observedGeneration: '2', ...is('Ready') }, 'ready'],
  ['Thing.example.com', {}, { observedGeneration: '1e-5', ...is('Ready') }, 'ready'],
  [ROUTE, parents('a'), { parents: [by('a', is('Accepted'))] }, 'ready'],
  [ROUTE, parents('a'), { parents: [by('a', is('Accepted', 'False'))] }, 'pending: for a, Accepted is False'],
  [ROUTE, parents('a'), { parents: [by('a', is('ResolvedRefs', 'False'))] }, 'pending: for a, ResolvedRefs'],
  [ROUTE, parents('a'), { parents: [by('a', is('Accepted', 'True', { observedGeneration: 1 }))] }, 'pending'],
  [ROUTE, parents('a', 'b'), { parents: [by('a', is('Accepted'))] }, 'pending: for b, no status'],
  [ROUTE, parents('a'), { parents: [] }, 'pending: for a, no status'],
  [ROUTE, parents('a'), { parents: [by('former', is('Accepted', 'False')), by('a', is('Accepted'))] }, 'ready'],
  [
    'Policy.example.com',
    {},
    { ancestors: [{ ancestorRef: { name: 'a' }, ...is('Accepted', 'False') }] },
    'pending: for a',
  ],
  ['Route.route.openshift.io', {}, { ingress: [{ routerName: 'a', ...is('Admitted', 'False') }] }, 'pending: for a'],
  ['Route.route.openshift.io', {}, { ingress: [{ routerName: 'a', ...is('Admitted') }] }, 'ready'],
  ['ConfigMap', undefined, undefined, 'ready'],
])('%s with %j and %j is %s', (groupKind, spec, status, expected) => {
  const [kind, ...group] = groupKind.split('.');
  const descriptor = withoutSchema({ kind, group: group.join('.'), version: 'v1', subresources: [] });
  const { state, reason } = judgeReadiness(descriptor, { metadata: { generation: 2 }, spec, status });
  expect(`${state}: ${reason}`.slice(0, expected.length)).toBe(expected);
});

test.each([
  ['before', '2026-01-01T00:00:00Z', 'failed'],
  ['in the second in which', '2026-01-01T00:10:00Z', 'pending'],
  ['after', '2026-01-01T00:20:00Z', 'pending'],
])('a Deployment whose template was written %s its deadline passed', (_, time, expected) => {
  const lastUpdateTime = '2026-01-01T00:10:00Z';
  const managedFields = [
    { time, fieldsV1: { 'f:spec': { 'f:template': {} } } },
    { time: '2026-01-01T00:30:00Z', fieldsV1: { 'f:status': {} } },
  ];
  const status = seen(is('Progressing', 'False', { reason: 'ProgressDeadlineExceeded', lastUpdateTime }));
  const descriptor = withoutSchema({ kind: 'Deployment', group: 'apps', version: 'v1', subresources: [] });
  expect(judgeReadiness(descriptor, { metadata: { generation: 2, managedFields }, spec: two, status }).state).toBe(
    expected,
  );
});
