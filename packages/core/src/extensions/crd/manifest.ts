import type { WireObject } from '../../index.ts';
import { ConfigError } from '../../util/errors.ts';
import { sameJson, withoutUndefined, type JsonObject } from '../../util/json.ts';
import { checkScale, completeColumn } from './json-paths.ts';
import { withoutDescriptions, type CrdSchema } from './schema/crd-schema.ts';
import type { KindOptions, VersionOptions } from './types.ts';

type Version = VersionOptions & { schema: CrdSchema };

/** Until an operator puts its own address here, other versions fail with this name in the error, and lose no field. */
const NO_OPERATOR = { name: 'no-operator-is-installed-to-convert-this-kind', namespace: 'kube-system', port: 443 };

function pluralOf(singular: string): string {
  if (/(s|x|z|ch|sh)$/.test(singular)) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}

/** Without functions, the server only changes an object's apiVersion and prunes what the other version lacks. */
function conversion(kind: string, versions: Record<string, Version>, storage: string): JsonObject {
  const stored = withoutDescriptions(versions[storage]?.schema ?? {});
  for (const [name, { schema, toStorage }] of Object.entries(versions)) {
    if (toStorage || sameJson(withoutDescriptions(schema), stored)) continue;
    throw new ConfigError(
      `${kind} ${name}: its schema differs from that of the storage version, ${storage}; give it toStorage and fromStorage`,
    );
  }
  if (!Object.values(versions).some(({ toStorage }) => toStorage)) return { strategy: 'None' };
  const webhook = { conversionReviewVersions: ['v1'], clientConfig: { service: { ...NO_OPERATOR } } };
  return { strategy: 'Webhook', webhook };
}

function versionEntry(owner: string, { schema, status, scale, columns, deprecated }: Version): JsonObject {
  if (scale) checkScale(owner, schema, scale);
  const subresources = withoutUndefined({ status: status && {}, scale: scale && withoutUndefined(scale) });
  return withoutUndefined({
    deprecated: deprecated ? true : undefined,
    deprecationWarning: deprecated && deprecated !== true ? deprecated : undefined,
    additionalPrinterColumns: columns?.length ? columns.map((one) => completeColumn(owner, schema, one)) : undefined,
    subresources: status || scale ? subresources : undefined,
    schema: { openAPIV3Schema: schema },
  });
}

/** The CustomResourceDefinition. */
export function buildCrd(options: KindOptions, versions: Record<string, Version>, storage: string): WireObject {
  const { group, kind, scope = 'Namespaced', shortNames } = options;
  const singular = kind.toLowerCase();
  const plural = options.plural ?? pluralOf(singular);
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, listKind: `${kind}List`, plural, singular, ...(shortNames?.length && { shortNames }) },
      scope,
      conversion: conversion(kind, versions, storage),
      versions: Object.entries(versions).map(([name, version]) => ({
        name,
        served: true,
        storage: name === storage,
        ...versionEntry(`${kind} ${name}`, version),
      })),
    },
  };
}
