import type { WireObject } from '../../../index.ts';
import { withoutUndefined, type JsonObject } from '../../../util/json.ts';
import { clientConfig, type WebhookAddress } from '../webhooks/route.ts';
import { reachOf, type Installation } from './reach.ts';
import { listWebhooks, type ServedAdmission, type Webhook } from './webhooks.ts';

/** The API server waits this much longer than a handler may take, so that our refusal reaches it. */
const SPARE_SECONDS = 2;

const CONFIGURATIONS = [
  ['mutate', 'MutatingWebhookConfiguration'],
  ['validate', 'ValidatingWebhookConfiguration'],
] as const;

export interface ConfigurationOptions extends Installation {
  /** The operator's name, which the configurations take. */
  name: string;
  webhooks: readonly ServedAdmission[];
  address: WebhookAddress;
}

function entryFor(webhook: Webhook, installation: ConfigurationOptions): JsonObject {
  const { kind, options, phase } = webhook;
  const { failurePolicy, namespaceSelector } = reachOf(webhook, installation);
  const rule = {
    apiGroups: [kind.group],
    apiVersions: [kind.version],
    resources: [kind.plural],
    operations: [...new Set(options.operations)].filter((one) => phase === 'validate' || one !== 'DELETE'),
    scope: kind.namespaced ? 'Namespaced' : 'Cluster',
  };
  return withoutUndefined({
    name: `${webhook.id}.${installation.name}`,
    admissionReviewVersions: ['v1'],
    clientConfig: clientConfig(installation.address, webhook.path),
    rules: [rule],
    // With Equivalent, the server converts a request at another version to the handler's.
    matchPolicy: webhook.isConversionGuard ? 'Exact' : 'Equivalent',
    namespaceSelector,
    objectSelector: options.objectSelector,
    failurePolicy,
    sideEffects: 'NoneOnDryRun',
    timeoutSeconds: Math.ceil(options.timeout / 1000) + SPARE_SECONDS,
  });
}

/** The mutating and the validating configuration, each only if it has a webhook. */
export function webhookConfigurations(options: ConfigurationOptions): WireObject[] {
  return CONFIGURATIONS.map(([phase, kind]) => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name: options.name },
    webhooks: listWebhooks(options.webhooks, phase).map((webhook) => entryFor(webhook, options)),
  })).filter(({ webhooks }) => webhooks.length);
}
