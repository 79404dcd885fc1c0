// The objects that an operator needs in a cluster.
import type { Right } from '../../controller.ts';
import type { CustomKind } from '../../crd.ts';
import type { WireObject } from '../../index.ts';
import { asObject, dig } from '../../util/json.ts';
import { withMetadata } from '../../util/object.ts';
import { leaseRules } from '../shared/lease.ts';
import { webhookConfigurations } from './admission/configurations.ts';
import { certificateObjects } from './certificates/objects.ts';
import type { CertificateTarget } from './certificates/targets.ts';
import { SERVICE_PORT } from './ports.ts';
import { rbacObjects } from './rbac-objects.ts';
import type { Settings } from './settings.ts';
import { conversionRoute } from './webhooks/conversion.ts';
import { clientConfig, type WebhookAddress } from './webhooks/route.ts';

export interface Installation {
  objects: WireObject[];
  /** Those of them that must trust the webhooks' certificate. */
  targets: CertificateTarget[];
}

/** The Service in front of an operator that runs in its cluster. */
export const serviceOf = ({ name }: Settings, namespace: string) => ({ name, namespace, port: SERVICE_PORT });

function convertedAt(kind: CustomKind, address: WebhookAddress): WireObject {
  const crd = structuredClone(kind.crd);
  asObject(dig(crd, 'spec', 'conversion', 'webhook')).clientConfig = clientConfig(address, conversionRoute(kind).path);
  return crd;
}

function annotated(object: WireObject, annotations: Record<string, string>): WireObject {
  if (!Object.keys(annotations).length) return object;
  return withMetadata(object, { annotations: { ...object.metadata.annotations, ...annotations } });
}

function webhookParts(settings: Settings, namespace: string, address: WebhookAddress) {
  const { name, kinds: ownKinds, converted, admissions: webhooks, scope, certificate: options } = settings;
  const callers = [
    ...converted.map((kind) => convertedAt(kind, address)),
    ...webhookConfigurations({ name, namespace, ownKinds, namespaces: scope.namespaces, webhooks, address }),
  ];
  const targets = callers.map(({ kind, metadata }) => ({ kind, name: metadata.name }) as CertificateTarget);
  const certificate = certificateObjects({ name, namespace, options, targets });
  const rights: Right[] = [
    ...certificate.namespacedRules.map((rule) => ({ namespace, rule })),
    ...certificate.clusterRules.map((rule) => ({ namespace: undefined, rule })),
  ];
  const objects = [...certificate.objects, ...callers.map((caller) => annotated(caller, certificate.annotations))];
  return { objects, targets, rights };
}

const electionRights = (name: string, namespace: string): Right[] =>
  Object.values(leaseRules(name)).map((rule) => ({ namespace, rule }));

/** `address` is not looked at if the operator serves no webhook. */
export function planInstallation(settings: Settings, namespace: string, address: WebhookAddress): Installation {
  const { name, kinds, converted, controllers, servesWebhooks, scope } = settings;
  const webhooks = servesWebhooks
    ? webhookParts(settings, namespace, address)
    : { objects: [], targets: [], rights: [] };
  const rights = [
    ...controllers.flatMap((one) => one.rights(scope, namespace)),
    ...(controllers.length ? electionRights(name, namespace) : []),
    ...webhooks.rights,
  ];
  const plainCrds = kinds.filter((kind) => !converted.includes(kind)).map(({ crd }) => structuredClone(crd));
  return {
    objects: [...rbacObjects({ name, namespace }, rights), ...plainCrds, ...webhooks.objects],
    targets: webhooks.targets,
  };
}
