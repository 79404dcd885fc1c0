// The objects that a history is played with. Each has a name of its own, whoever declares or makes it.
import { configMap, crdOf, deployment, FREE_FORM, job, workloadSpec } from '../../../support/objects.ts';
import { claim, namespace } from '../apps.ts';

/** Every tool's way to say "do not delete". */
export const KEEP_MARKS = [
  ['perkind.dev/keep', 'true'],
  ['helm.sh/resource-policy', 'keep'],
  ['helm.sh/resource-policy', ' Keep'],
  ['cli-utils.sigs.k8s.io/on-remove', 'keep'],
  ['client.lifecycle.config.k8s.io/deletion', 'detach'],
  ['kustomize.toolkit.fluxcd.io/prune', 'disabled'],
  ['argocd.argoproj.io/sync-options', 'Validate=false,Prune=false'],
  ['argocd.argoproj.io/sync-options', 'Delete=false'],
];
export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

/** The application's own namespace, a second one, and its CRD's group. */
export const placeOf = (id) => ({ home: `${id}-home`, side: `${id}-side`, group: `${id}.example.com` });

export const withMetadata = (object, more) => ({ ...object, metadata: { ...object.metadata, ...more } });

// `isRebuilt` changes a field that cannot be updated, so that it takes a recreate.

const settings =
  (name, where) =>
  (place, { isRebuilt }) => ({
    ...configMap(name, { shape: isRebuilt ? 'second' : 'first' }, { namespace: place[where] }),
    immutable: true,
  });

const widget =
  (name, where) =>
  (place, { size }) => ({
    apiVersion: `${place.group}/v1`,
    kind: 'Widget',
    metadata: { name, namespace: place[where] },
    spec: { size },
  });

const storage =
  (name, where) =>
  (place, { isRebuilt }) => ({
    ...withMetadata(claim(name), { namespace: place[where] }),
    spec: { ...claim(name).spec, accessModes: [isRebuilt ? 'ReadWriteMany' : 'ReadWriteOnce'] },
  });

const volume = ({ home }) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name: `${home}-volume` },
  spec: {
    storageClassName: 'unclaimed',
    capacity: { storage: '1Gi' },
    accessModes: ['ReadWriteOnce'],
    csi: { driver: 'example.invalid', volumeHandle: home },
  },
});

const database = ({ home }, { size, isRebuilt, whenDeleted, whenScaled }) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name: 'db', namespace: home },
  spec: {
    ...workloadSpec('db'),
    replicas: size,
    serviceName: isRebuilt ? 'second' : 'first',
    podManagementPolicy: 'Parallel',
    persistentVolumeClaimRetentionPolicy: { whenDeleted, whenScaled },
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim('data').spec }],
  },
});

/** What the application may declare, and others may make first. */
export const OURS = {
  home: ({ home }) => namespace(home),
  side: ({ side }) => namespace(side),
  crd: ({ group }) => crdOf('Widget', group, FREE_FORM),
  volume,
  alpha: settings('alpha', 'home'),
  beta: settings('beta', 'home'),
  gamma: settings('gamma', 'side'),
  operator: ({ home }) => withMetadata(deployment('operator'), { namespace: home }),
  near: widget('near', 'home'),
  far: widget('far', 'side'),
  files: storage('files', 'home'),
  archive: storage('archive', 'side'),
  db: database,
  'data-db-1': (place) => storage('data-db-1', 'home')(place, {}),
};

/** What only others make. */
export const THEIRS = {
  'their-settings': settings('their-settings', 'home'),
  'their-notes': settings('their-notes', 'side'),
  'their-widget': widget('their-widget', 'home'),
  'their-files': storage('their-files', 'home'),
};

/** What may be declared to come after what. */
const NEEDS = { near: 'operator', far: 'operator', operator: 'alpha', beta: 'alpha', db: 'beta' };

/** No pod runs here. */
export const neverReady = ({ home }) => withMetadata(job('never-ready'), { namespace: home });

export function manifestOf(place, variants) {
  return Object.entries(variants).map(([role, variant]) => {
    const annotations = Object.fromEntries(variant.mark ? [variant.mark] : []);
    if (variant.isOrdered && NEEDS[role] in variants) {
      const groupAndKind = NEEDS[role] === 'operator' ? ['apps', 'Deployment'] : ['', 'ConfigMap'];
      annotations[DEPENDS_ON] = `${groupAndKind.join(`/namespaces/${place.home}/`)}/${NEEDS[role]}`;
    }
    return withMetadata(OURS[role](place, variant), { annotations });
  });
}
