import { PassThrough } from 'node:stream';
import { isMetBy, parseLabelSelector } from '../util/label-selector.ts';
import type { Query } from '../connection/transport.ts';
import { apiPath, formatApiVersion, type Kind } from '../schema/kind.ts';
import { dig, stringifyJson } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { Refusal } from './refusal.ts';
import type { Change, Store } from './store.ts';

type Selects = (object: WireObject | undefined) => object is WireObject;

function hasField(object: WireObject, term: string): boolean {
  const [, path = '', sign, value = ''] = /^(.*?)(!=|==?)(.*)$/s.exec(term) ?? [];
  const actual = (dig(object, ...path.split('.')) ?? '') as string | number | boolean;
  return (String(actual) === value.replaceAll(/\\(.)/g, '$1')) === (sign !== '!=');
}

export function selecting(kind: Kind | undefined, namespace: string | undefined, query: Query): Selects {
  const { labelSelector, fieldSelector } = query;
  const labels = parseLabelSelector(labelSelector ? String(labelSelector) : undefined);
  if (!labels.every((term) => term !== undefined))
    throw new Refusal(400, 'BadRequest', `unable to parse the label selector ${labelSelector}`);
  const fields = fieldSelector ? String(fieldSelector).split(/(?<!\\),/) : [];
  return (object): object is WireObject =>
    kind !== undefined &&
    object?.kind === kind.kind &&
    object.apiVersion === formatApiVersion(kind) &&
    (!namespace || object.metadata.namespace === namespace) &&
    labels.every((term) => isMetBy(term, object.metadata.labels)) &&
    fields.every((term) => hasField(object, term));
}

/** The changes after a resourceVersion, until the signal. */
export function watch(store: Store, selects: Selects, since: number, signal: AbortSignal): PassThrough {
  const stream = new PassThrough({ signal }).on('error', () => undefined);
  function tell({ before, after, version }: Change): void {
    const send = (type: string, object: WireObject) =>
      stream.write(`${stringifyJson({ type, object: withMetadata(object, { resourceVersion: String(version) }) })}\n`);
    if (selects(after)) send(selects(before) ? 'MODIFIED' : 'ADDED', after);
    else if (selects(before)) send('DELETED', before);
  }
  store.changes.filter(({ version }) => version > since).forEach(tell);
  store.listeners.add(tell);
  return stream.on('close', () => store.listeners.delete(tell));
}

/** Undefined for any other path than those of discovery. */
export function discover(kinds: Kind[], path: string): object | undefined {
  if (path === '/api') return { versions: ['v1'] };
  const groupVersions = kinds.filter(({ group }) => group).map((kind) => ({ groupVersion: formatApiVersion(kind) }));
  if (path === '/apis') return { groups: groupVersions.map((one) => ({ versions: [one] })) };
  if (!/^\/(api|apis\/[^/]+)\/[^/]+$/.test(path)) return undefined;
  const resources = kinds
    .filter((kind) => apiPath(kind) === path)
    .flatMap(({ plural, kind, namespaced, verbs, subresources }) =>
      [plural, ...subresources.map((name) => `${plural}/${name}`)].map((name) => ({ name, kind, namespaced, verbs })),
    );
  return { resources };
}
