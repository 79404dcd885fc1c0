import type { Log } from '../../../controller.ts';
import type { JsonObject } from '../../../util/json.ts';

/** One path of the webhook server. */
export interface Route {
  path: string;
  /** The kind of the body that the API server posts there. */
  review: 'AdmissionReview' | 'ConversionReview';
  /** From the review's `request` to its `response`, less the uid. A failure is a refusal, and is never thrown. */
  answer(request: JsonObject, log: Log): JsonObject | Promise<JsonObject>;
}

/** How the API server reaches the webhooks: through a Service, or at a URL when they run outside the cluster. */
export type WebhookAddress = { service: { name: string; namespace: string; port: number } } | { url: string };

/** The `clientConfig` of a webhook. It has no `caBundle`, so that applying it leaves the injected one alone. */
export const clientConfig = (address: WebhookAddress, path: string): JsonObject =>
  'url' in address ? { url: `${address.url}${path}` } : { service: { ...address.service, path } };

/** A certificate chain and its private key, in PEM. */
export interface KeyPair {
  cert: string;
  key: string;
}
