// What changes between two CRDs of one kind, beyond what their packages show.
import { asObject, asText, dig, getOwn, isList, isObject, sameJson, type JsonObject } from '@perkind/core/json';
import { asList } from '../as-list.ts';
import type { KindChange } from './compare.ts';
import { describeChange } from './keywords.ts';
import { compareRules } from './schema-rules.ts';

export const groupKindOf = (crd: JsonObject): string =>
  `${asText(dig(crd, 'spec', 'names', 'kind'))}.${asText(dig(crd, 'spec', 'group'))}`;

/** Each version by its name, with what a v1beta1 CRD says once for all. */
export function versionsOf(crd: JsonObject): Map<string, JsonObject> {
  const { versions, version, validation, subresources } = asObject(crd.spec);
  const listed = asList(versions).length ? asList(versions) : [{ name: version, served: true, storage: true }];
  return new Map(
    listed.map(asObject).map((entry) => [String(entry.name), { schema: validation, subresources, ...entry }]),
  );
}

export const storageVersionOf = (crd: JsonObject): string | undefined =>
  [...versionsOf(crd)].find(([, { storage }]) => storage)?.[0];

export const schemaOf = (version: JsonObject | undefined): unknown => dig(version, 'schema', 'openAPIV3Schema');

/** These are compared elsewhere, or are only for people to read. */
const OF_THE_CRD = ['group', 'scope', 'version', 'versions', 'validation', 'subresources', 'additionalPrinterColumns'];
const OF_A_VERSION = [
  'name',
  'served',
  'storage',
  'deprecated',
  'deprecationWarning',
  'schema',
  'subresources',
  'additionalPrinterColumns',
];

/** To gain one of these takes nothing away. */
const MAY_GROW = /(^|\.)(shortNames|categories|selectableFields|labelSelectorPath)$/;
/** A certificate is renewed, and often filled in by a controller. */
const IGNORED = /^names\.(kind|plural)$|\.caBundle$/;

/** Any difference that is not known to be harmless counts as breaking. */
function compareSettings(before: unknown, after: unknown, path: string): KindChange[] {
  if (sameJson(before, after) || IGNORED.test(path)) return [];
  if (isObject(before) && isObject(after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
    return keys.flatMap((key) =>
      compareSettings(getOwn(before, key), getOwn(after, key), path ? `${path}.${key}` : key),
    );
  }
  const keepsAll = isList(before)
    ? before.every((item) => asList(after).some((other) => sameJson(item, other)))
    : before === undefined;
  const detail = describeChange(path, before, after);
  return [{ subject: 'setting', change: 'changed', detail, breaking: !(keepsAll && MAY_GROW.test(path)) }];
}

const without = (object: JsonObject, keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** A CRD's own settings, with the defaults that a server fills in. */
function settingsOf(crd: JsonObject): JsonObject {
  const spec = asObject(crd.spec);
  const kind = String(dig(spec, 'names', 'kind'));
  const webhook = dig(spec, 'conversion', 'webhook');
  const client = dig(webhook, 'clientConfig');
  const service = dig(client, 'service');
  const withPort = isObject(service)
    ? { ...asObject(webhook), clientConfig: { ...asObject(client), service: { port: 443, ...service } } }
    : webhook;
  return {
    ...without(spec, OF_THE_CRD),
    preserveUnknownFields: spec.preserveUnknownFields ?? crd.apiVersion === 'apiextensions.k8s.io/v1beta1',
    names: { singular: kind.toLowerCase(), listKind: `${kind}List`, ...asObject(spec.names) },
    conversion: { strategy: 'None', ...asObject(spec.conversion), webhook: withPort },
  };
}

function compareVersion(before: JsonObject, after: JsonObject): KindChange[] {
  const scales = [before, after].map((version) => dig(version, 'subresources', 'scale'));
  const rules = compareRules(schemaOf(before), schemaOf(after), before.served === true && after.served === true);
  return [
    ...compareSettings(without(before, OF_A_VERSION), without(after, OF_A_VERSION), ''),
    ...(scales.every(isObject) ? compareSettings(scales[0], scales[1], 'scale') : []),
    ...rules.map(({ change, path, detail }): KindChange => ({
      subject: 'field',
      change,
      path,
      detail,
      breaking: change !== 'loosened',
    })),
  ];
}

/** The same CRD, less the address of its conversion webhook. */
export function withoutWebhookAddress(crd: JsonObject): JsonObject {
  const spec = asObject(crd.spec);
  const conversion = asObject(spec.conversion);
  if (!isObject(conversion.webhook)) return crd;
  const webhook = without(conversion.webhook, ['clientConfig']);
  return { ...crd, spec: { ...spec, conversion: { ...conversion, webhook } } };
}

export function compareCrds(older: JsonObject, newer: JsonObject): KindChange[] {
  const changes = compareSettings(settingsOf(older), settingsOf(newer), '');
  const [was, is] = [storageVersionOf(older), storageVersionOf(newer)];
  if (was !== is)
    changes.push({ subject: 'storage version', change: 'moved', detail: `${was} to ${is}`, breaking: true });
  const versions = versionsOf(newer);
  for (const [version, before] of versionsOf(older)) {
    const after = versions.get(version);
    if (after) changes.push(...compareVersion(before, after).map((change) => ({ version, ...change })));
    else if (!before.served)
      changes.push({
        version,
        subject: 'version',
        change: 'removed',
        detail: 'not served, but objects may be stored in it',
        breaking: true,
      });
  }
  return changes;
}
