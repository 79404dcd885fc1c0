export const podSpec = (more = {}) => ({ containers: [{ name: 'main', image: 'example.invalid/app:1' }], ...more });

export const workloadSpec = (app, pod = {}) => ({
  selector: { matchLabels: { app } },
  template: { metadata: { labels: { app } }, spec: podSpec(pod) },
});

export const deployment = (name, spec = {}, pod = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { replicas: 0, ...workloadSpec(name, pod), ...spec },
});

export const job = (name, spec = {}, image = 'example.invalid/app:1') => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name },
  spec: { template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image }] } }, ...spec },
});

export const configMap = (name, data = { key: 'value' }, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});

export const objectOf = (properties, more = {}) => ({ type: 'object', properties, ...more });

export const FREE_FORM = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

/** A CRD whose `spec` has this schema. */
export function crdOf(
  kind,
  group,
  spec = FREE_FORM,
  { plural = `${kind.toLowerCase()}s`, root = {}, ...version } = {},
) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec }, ...root } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema, ...version }],
    },
  };
}
