// An API server acts on roles, webhook configurations and CRDs only once its own watch has told it of them. Each watch
// is in order, so when a probe that was written later has taken effect, all that came before it has too.
import { randomUUID } from 'node:crypto';
import type { RbacRule } from '../../controller.ts';
import { ApiError, PerkindError, type Cluster, type WireObject } from '../../index.ts';
import { asList } from '../../util/json.ts';
import { poll } from '../../util/retry.ts';

const TIMEOUT = 60_000;
const PROBES = 'probe.perkind.dev';
const WEBHOOK_KINDS = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];

export const isWebhookConfiguration = ({ kind }: WireObject): boolean => WEBHOOK_KINDS.includes(kind);

async function waitUntil(isSo: () => Promise<boolean>, what: string): Promise<void> {
  if (!(await poll(isSo, { timeout: TIMEOUT, interval: (tries) => Math.min(5 * tries, 100) })))
    throw new PerkindError(`The API server has not put ${what} into effect within ${TIMEOUT / 1000} s`);
}

/** `account` is a connection as whoever the roles among the objects are bound to. */
export async function awaitRights(account: Cluster, objects: WireObject[]): Promise<void> {
  const roles = objects.filter(({ kind }) => kind === 'Role' || kind === 'ClusterRole');
  for (const { metadata, rules } of roles) {
    // A role takes effect as a whole, but another may allow the same as any one of its rules.
    const ask = async ({ apiGroups: [group], resources: [path = ''], verbs: [verb], resourceNames }: RbacRule) => {
      const [resource, subresource] = path.split('/');
      const asked = { namespace: metadata.namespace, group, resource, subresource, verb, name: resourceNames?.[0] };
      const { status } = await account.request<{ status: { allowed: boolean } }>(
        '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
        { method: 'POST', body: { spec: { resourceAttributes: asked } } },
      );
      return status.allowed;
    };
    const single = (asList(rules) as RbacRule[]).flatMap((rule) =>
      rule.verbs.map((verb) => ({ ...rule, verbs: [verb] })),
    );
    await waitUntil(async () => (await Promise.all(single.map(ask))).every(Boolean), `the role ${metadata.name}`);
  }
}

/** A webhook that cannot be called, and concerns only a LimitRange with a label that nothing else has. */
function webhookProbe(kind: string, id: string, namespace: string) {
  const webhook = {
    name: `${id}.${PROBES}`,
    clientConfig: { service: { namespace, name: 'absent' } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['limitranges'], operations: ['CREATE'] }],
    objectSelector: { matchLabels: { [PROBES]: id } },
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  };
  // Webhooks are called in the order of these names, so that this one fails before any other is asked.
  return { apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name: `0-${id}` }, webhooks: [webhook] };
}

async function withProbe(admin: Cluster, probe: object, hasTakenEffect: () => Promise<unknown>): Promise<void> {
  await admin.ensureAll([probe]);
  try {
    await hasTakenEffect();
  } finally {
    await admin.removeAll([probe]);
  }
}

/** Resolves when every webhook configuration that was written or deleted before is so for the API server. */
export async function awaitWebhooks(admin: Cluster, namespace: string): Promise<void> {
  async function probe(kind: string): Promise<void> {
    const id = randomUUID();
    const body = { metadata: { name: id, labels: { [PROBES]: id } } };
    const request = { method: 'POST', query: { dryRun: 'All' }, body, retries: 0 } as const;
    const isRefused = () =>
      admin.request(`/api/v1/namespaces/${namespace}/limitranges`, request).then(
        () => false,
        (error: unknown) => error instanceof ApiError && String(error.status.message).includes(`${id}.${PROBES}`),
      );
    await withProbe(admin, webhookProbe(kind, id, namespace), () => waitUntil(isRefused, `a ${kind}`));
  }
  await Promise.all(WEBHOOK_KINDS.map(probe));
}

/** Resolves when every CRD that was written before is so for the API server. */
export async function awaitCrds(admin: Cluster): Promise<void> {
  const group = `${randomUUID()}.${PROBES}`;
  // It is not served, so that nobody discovers it.
  const version = { name: 'v1', served: false, storage: true, schema: { openAPIV3Schema: { type: 'object' } } };
  const probe = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `probes.${group}` },
    spec: { group, scope: 'Cluster', names: { kind: 'Probe', plural: 'probes' }, versions: [version] },
  };
  await admin.ensureAll([probe], { wait: { timeout: TIMEOUT } });
  await admin.removeAll([probe], { wait: { timeout: TIMEOUT } });
}
