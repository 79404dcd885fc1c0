// The objects that tell API servers which authorities to trust, and their `caBundle` fields.
import type { X509Certificate } from 'node:crypto';
import type { Cluster, JsonPatchOperation, Kind, KubernetesObject } from '../../../index.ts';
import { asList, asText, dig, isObject } from '../../../util/json.ts';
import { retryOnConflict } from '../../../util/retry.ts';
import { builtIn } from '../../shared/built-in.ts';
import { FIELD_MANAGER } from './source.ts';
import { hasExpired, isAmong, readCertificates } from './x509.ts';

const GROUPS = {
  CustomResourceDefinition: 'apiextensions.k8s.io',
  MutatingWebhookConfiguration: 'admissionregistration.k8s.io',
  ValidatingWebhookConfiguration: 'admissionregistration.k8s.io',
};

export interface CertificateTarget {
  kind: keyof typeof GROUPS;
  name: string;
}

export const kindOf = ({ kind }: Pick<CertificateTarget, 'kind'>): Kind<KubernetesObject> => ({
  ...builtIn(GROUPS[kind], kind, []),
  namespaced: false,
});

/** One `caBundle`, which may be empty. */
interface Bundle {
  /** A JSON pointer. */
  path: string;
  authorities: X509Certificate[];
}

/** A CRD with no conversion webhook has none, and so is never written. */
function bundlesOf(object: KubernetesObject): Bundle[] {
  const webhooks = [
    { path: '/spec/conversion/webhook', webhook: dig(object, 'spec', 'conversion', 'webhook') },
    ...asList(object.webhooks).map((webhook, index) => ({ path: `/webhooks/${index}`, webhook })),
  ];
  return webhooks
    .filter(({ webhook }) => isObject(dig(webhook, 'clientConfig')))
    .map(({ path, webhook }) => {
      const pem = Buffer.from(asText(dig(webhook, 'clientConfig', 'caBundle')) ?? '', 'base64').toString();
      return { path: `${path}/clientConfig/caBundle`, authorities: readCertificates(pem) };
    });
}

/**
 * An authority leaves a bundle only once it has expired. Until then another replica may serve under it, and replicas
 * that want different ones, as in an upgrade, would undo each other's writes.
 */
function addAuthorities({ path, authorities }: Bundle, wanted: readonly X509Certificate[]): JsonPatchOperation[] {
  const missing = wanted.filter((authority) => !isAmong(authority, authorities));
  if (!missing.length) return [];
  const pem = [...authorities.filter((authority) => !hasExpired(authority)), ...missing].join('');
  return [{ op: 'add', path, value: Buffer.from(pem).toString('base64') }];
}

/** Which of the wanted authorities are in all of a target's bundles. */
export interface Trust {
  exists: boolean;
  /** As it was found. */
  before: X509Certificate[];
  /** As it was left. */
  after: X509Certificate[];
}

interface SyncOptions {
  wanted: readonly X509Certificate[];
  /** False where that is left to somebody else. */
  inject: boolean;
  signal: AbortSignal;
}

/** Reads a target, and adds the authorities that it lacks. One that does not exist calls no webhook, and so lacks none. */
export function syncTarget(cluster: Cluster, target: CertificateTarget, options: SyncOptions): Promise<Trust> {
  const { wanted, inject, signal } = options;
  const api = cluster.api(kindOf(target));
  const { name } = target;
  const trustedBy = (bundles: Bundle[]) =>
    wanted.filter((authority) => bundles.every(({ authorities }) => isAmong(authority, authorities)));

  async function sync(): Promise<Trust> {
    const object = await api.find({ name }, { signal });
    const bundles = object ? bundlesOf(object) : [];
    const before = trustedBy(bundles);
    const changes = inject ? bundles.flatMap((bundle) => addAuthorities(bundle, wanted)) : [];
    if (!object || !changes.length) return { exists: object !== undefined, before, after: before };
    const unchanged = { op: 'add', path: '/metadata/resourceVersion', value: object.metadata.resourceVersion } as const;
    const written = await api.patch({ name }, [unchanged, ...changes], { fieldManager: FIELD_MANAGER, signal });
    return { exists: true, before, after: trustedBy(bundlesOf(written)) };
  }
  return retryOnConflict(sync, { tries: 10 });
}
