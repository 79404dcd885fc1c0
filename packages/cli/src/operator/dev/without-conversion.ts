// A conversion webhook that cannot be reached fails requests, also those of the garbage collector. And with no webhook,
// the server would relabel an object and prune it. So a CRD gets no version that the cluster cannot convert already.
import type { WireObject } from '@perkind/core';
import { asObject, dig, type JsonObject } from '@perkind/core/json';

const versionsOf = (crd: WireObject | undefined) => (dig(crd, 'spec', 'versions') ?? []) as JsonObject[];

const hasWebhook = (crd: WireObject | undefined) => dig(crd, 'spec', 'conversion', 'strategy') === 'Webhook';

/** The CRD as it can be written over `live`, and what that leaves out. */
export function withoutOwnConversion(
  wanted: WireObject,
  live: WireObject | undefined,
): { crd: WireObject; warning?: string } {
  if (!hasWebhook(wanted)) return { crd: wanted };
  const installed = (name: unknown) => versionsOf(live).find((version) => version.name === name);
  const versions = versionsOf(wanted)
    .filter(({ name, storage }) => storage || installed(name))
    .map((version): JsonObject => ({
      ...version,
      served: version.served && (installed(version.name)?.served ?? true),
    }));
  const spec = asObject(wanted.spec);
  // Versions that the server has only relabelled so far now need a webhook. That shows as the breaking change that it is.
  const needsWebhook = versions.length > 1 ? spec.conversion : { strategy: 'None' };
  const conversion = hasWebhook(live) ? dig(live, 'spec', 'conversion') : needsWebhook;

  const leftOut = versionsOf(wanted).flatMap(({ name }) =>
    versions.some((one) => one.name === name) ? [] : [String(name)],
  );
  const warning = [
    `the cluster is given no way to reach the conversion webhook of ${wanted.metadata.name}, so it is not in effect.`,
    hasWebhook(live) && 'The installed webhook goes on converting, and knows nothing of your changes.',
    leftOut.length && `The CRD is left without ${leftOut.join(' and ')}.`,
  ];
  return { crd: { ...wanted, spec: { ...spec, versions, conversion } }, warning: warning.filter(Boolean).join(' ') };
}
