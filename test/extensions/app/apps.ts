import { app } from '@perkind/core/app';
import { unique } from '../../support/cluster.ts';
import { workloadSpec } from '../../support/objects.ts';

export const PART_OF = 'applyset.kubernetes.io/part-of';

/** An application of a new name, and a function that gives objects names of its own. */
export function newApp(cluster, options = {}) {
  const name = options.name ?? unique('app');
  return Object.assign(app(cluster, { name, ...options }), { own: (suffix) => `${name}-${suffix}` });
}

export const actionsOf = ({ results }) => results.map(({ action }) => action);

export const warningsOf = ({ results }) => results.flatMap(({ warnings }) => warnings).join('\n');

export const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });

export const secret = (name, stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData });

export const namespace = (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

export const service = (name, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { clusterIP: 'None', selector: { app: name }, ports: [{ port: 80 }], ...spec },
});

export const claim = (name) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1024Mi' } } },
});

/** The names that kubectl lists for these kinds, of those that hold a text. */
export const namesWith = (t, kinds, text) =>
  t
    .kubectl(['get', kinds, '-o', 'name'])
    .split('\n')
    .filter((name) => name.includes(text))
    .sort();

export const KEEP = { 'perkind.dev/keep': 'true' };

export function ownedBy(object, ...owners) {
  const ownerReferences = owners.map(({ apiVersion, kind, metadata: { name, uid } }) => ({
    apiVersion,
    kind,
    name,
    uid,
  }));
  return { ...object, metadata: { ...object.metadata, ownerReferences } };
}

export const statefulSet = (name, replicas, persistentVolumeClaimRetentionPolicy) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name },
  spec: {
    ...workloadSpec(name),
    replicas,
    podManagementPolicy: 'Parallel',
    persistentVolumeClaimRetentionPolicy,
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim('data').spec }],
  },
});

export function isThere(t, ...what) {
  const stored = t.stored(...what);
  return stored !== undefined && !stored.metadata.deletionTimestamp;
}
