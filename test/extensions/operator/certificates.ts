// An operator's certificate objects on a real server, and replicas that run under exactly the rights given for them.
import { X509Certificate } from 'node:crypto';
import { afterEach } from 'vitest';
import { keepCertificate } from '../../../packages/core/src/extensions/operator/certificates/keep.ts';
import { certificateObjects } from '../../../packages/core/src/extensions/operator/certificates/objects.ts';
import { unique } from '../../support/cluster.ts';
import { FREE_FORM } from '../../support/objects.ts';

const RBAC = 'rbac.authorization.k8s.io';
export const HOSTS = ['hooks.system.svc', '127.0.0.1'];
export const base64 = (text) => Buffer.from(text).toString('base64');
export const certificatesIn = (pem) =>
  (String(pem).match(/-----BEGIN[^]+?END CERTIFICATE-----/g) ?? []).map((one) => new X509Certificate(one));
export const isSignedByOneOf = (pair, authorities) =>
  authorities.some(({ publicKey }) => new X509Certificate(pair.cert).verify(publicKey));

export const webhookOf = (group, name, url = 'https://127.0.0.1:1') => ({
  name: `${name}.${group}`,
  clientConfig: { url: `${url}/${name}` },
  rules: [{ apiGroups: [group], apiVersions: ['*'], operations: ['CREATE', 'UPDATE'], resources: ['widgets'] }],
  admissionReviewVersions: ['v1'],
  sideEffects: 'None',
});

function targetObjects(name, group, url = 'https://127.0.0.1:1') {
  const version = (name, storage) => ({ name, served: true, storage, schema: { openAPIV3Schema: FREE_FORM } });
  const configuration = (kind, path) => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name },
    webhooks: [webhookOf(group, path, url)],
  });
  const webhook = { conversionReviewVersions: ['v1'], clientConfig: { url: `${url}/convert` } };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [version('v1', false), version('v2', true)],
      conversion: { strategy: 'Webhook', webhook },
    },
  };
  return {
    crd,
    mutating: configuration('MutatingWebhookConfiguration', 'mutate'),
    validating: configuration('ValidatingWebhookConfiguration', 'validate'),
  };
}

function rightsOf(name, { namespacedRules, clusterRules }) {
  const roleAndBinding = (kind, rules) => [
    { apiVersion: `${RBAC}/v1`, kind, metadata: { name }, rules },
    {
      apiVersion: `${RBAC}/v1`,
      kind: `${kind}Binding`,
      metadata: { name },
      roleRef: { apiGroup: RBAC, kind, name },
      subjects: [{ apiGroup: RBAC, kind: 'User', name }],
    },
  ];
  return [...roleAndBinding('Role', namespacedRules), ...roleAndBinding('ClusterRole', clusterRules)];
}

export const list = (items) => ({ apiVersion: 'v1', kind: 'List', items });

export function useCertificates(harness) {
  const replicas = [];
  const made = [];
  afterEach(async () => {
    await Promise.all(replicas.splice(0).map((replica) => replica.stop()));
    for (const objects of made.splice(0))
      harness.kubectl(['delete', '--ignore-not-found', '--wait=false', '-f', '-'], list(objects));
  });

  /** `install` says which of the objects exist at first. */
  return async function setUp({ options, url, install = (objects) => objects } = {}) {
    const name = unique('hooks');
    const group = `${name}.example.com`;
    const byRole = targetObjects(name, group, url);
    const targets = Object.values(byRole).map(({ kind, metadata }) => ({ kind, name: metadata.name }));
    const setup = { name, namespace: harness.namespace, options, targets };
    const needs = certificateObjects(setup);
    const objects = [...needs.objects, ...Object.values(byRole)];
    const rights = rightsOf(name, needs);
    made.push([...objects, ...rights]);
    await harness.cluster.ensureAll([...rights, ...install(objects)]);
    const user = await harness.connect({ impersonate: { user: name } });
    const mayGet = async (resourceAttributes) => {
      const body = { spec: { resourceAttributes: { verb: 'get', ...resourceAttributes } } };
      const path = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';
      return (await user.request(path, { method: 'POST', body })).status.allowed;
    };
    const secretName = options?.secret ?? `${name}-certificates`;
    while (!(await mayGet({ resource: 'secrets', namespace: harness.namespace, name: secretName })));
    while (!(await mayGet({ group: 'admissionregistration.k8s.io', resource: 'mutatingwebhookconfigurations', name })));

    /** `started` is the promise of `keepCertificate`. */
    async function launch({ connection, onKeyPair, ...more } = {}) {
      const cluster = await harness.connect({ impersonate: { user: name }, ...connection });
      const stopping = new AbortController();
      const [pairs, logs, requests] = [[], [], []];
      cluster.onRequest((request) => requests.push(request));
      const started = keepCertificate(cluster, {
        ...setup,
        hosts: HOSTS,
        onKeyPair(pair) {
          pairs.push(pair);
          onKeyPair?.(pair);
        },
        log: (entry) => logs.push(entry),
        signal: stopping.signal,
        ...more,
      });
      const ended = started.then(({ done }) => done).catch(() => {});
      const replica = {
        cluster,
        started,
        pairs,
        logs,
        requests,
        writes: () => requests.filter(({ method }) => method !== 'GET'),
        problems: () => logs.filter(({ error }) => error).map(({ error }) => error.message),
        stop: () => (stopping.abort(), ended),
      };
      replicas.push(replica);
      return replica;
    }

    const stored = () =>
      JSON.parse(harness.kubectl(['get', '--ignore-not-found', '-o=json', '-f', '-'], list(objects)));
    return {
      ...byRole,
      name,
      group,
      secretName,
      needs,
      objects,
      user,
      launch,
      async start(more) {
        const replica = await launch(more);
        await replica.started;
        return replica;
      },
      /** The objects, as kubectl sees them. */
      stored: () => stored().items,
      /** The certificates of each caBundle, as kubectl sees them. */
      bundles: () =>
        stored()
          .items.flatMap(({ webhooks, spec }) => webhooks ?? spec?.conversion.webhook ?? [])
          .map(({ clientConfig }) => certificatesIn(Buffer.from(clientConfig.caBundle ?? '', 'base64'))),
    };
  };
}
