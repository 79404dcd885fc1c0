// Finds the objects that a deletion could take along. Only their metadata is read.
import { withoutSchema } from '../api/discovery.ts';
import { builtIn } from '../api/built-in.ts';
import { listPages } from '../api/list.ts';
import { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { formatApiVersion, formatGroupKind, type KindInfo } from '../schema/kind.ts';
import { ConnectionError, ForbiddenError, KindNotServedError } from '../util/errors.ts';
import { isNamespace, type StoredObject } from './stored.ts';

export const CLAIM = builtIn('', 'PersistentVolumeClaim');
export const NAMESPACE = { ...builtIn('', 'Namespace'), namespaced: false };
export const DEFINITION = { ...builtIn('apiextensions.k8s.io', 'CustomResourceDefinition'), namespaced: false };
const VOLUME = { ...builtIn('', 'PersistentVolume'), namespaced: false };

/** An owner of these loses data. */
const DATA_KINDS = [CLAIM, VOLUME, NAMESPACE, DEFINITION];

/** Operators keep what matters in these too, so they are worth searching. */
export const SETTINGS_KINDS = [builtIn('', 'Secret'), builtIn('', 'ConfigMap')];

export interface Search {
  session: Session;
  signal: AbortSignal | undefined;
}

const oneVersionEach = (kinds: KindInfo[]) =>
  [...Map.groupBy(kinds, formatGroupKind).values()].flatMap(([preferred]) => preferred ?? []);

/** With no namespace, it lists all of them. A kind that has gone has no objects. */
export async function listMetadata({ session, signal }: Search, info: KindInfo, namespace: string | undefined) {
  const kind = withoutSchema(info);
  const found: StoredObject[] = [];
  const scope = { address: { namespace }, metadataOnly: true };
  try {
    for await (const { items } of listPages(new Resource(session, kind), scope, {}, { signal, warn() {} }))
      for (const { metadata } of items) {
        const { managedFields, ...rest } = metadata;
        found.push({ kind, live: { apiVersion: formatApiVersion(kind), kind: kind.kind, metadata: rest } });
      }
  } catch (error) {
    if (!(error instanceof KindNotServedError)) throw error;
  }
  return found;
}

export function noneIfForbidden(error: unknown): [] {
  if (error instanceof ForbiddenError) return [];
  throw error;
}

/** The objects that these owners could have, among some kinds and those that hold data. It asks for no rights. */
export async function listNeighbours(search: Search, owners: StoredObject[], kinds: KindInfo[]) {
  const namespaces = new Set(owners.map(({ live }) => live.metadata.namespace));
  const listable = oneVersionEach([...DATA_KINDS, ...kinds]).filter(({ verbs }) => verbs.includes('list'));
  // An owner in a namespace has its dependents there. Of the rest of the cluster, only what holds data is searched.
  const lists = [...namespaces].flatMap((namespace) =>
    listable
      .filter((kind) => (namespace ? kind.namespaced : !kind.namespaced || kind === CLAIM))
      .map((kind) => listMetadata(search, kind, namespace).catch(noneIfForbidden)),
  );
  return (await Promise.all(lists)).flat();
}

/** All that is in a Namespace, or of a CRD. Throws unless it has seen all. */
export async function listContents(search: Search, container: StoredObject): Promise<StoredObject[]> {
  const { name = '' } = container.live.metadata;
  const namespace = isNamespace(container) ? name : undefined;
  const { served, unreadable } = await search.session.discovery.allKinds(search.signal, () => false);
  const unseen = unreadable.find((apiVersion) => namespace ?? name.endsWith(`.${apiVersion.split('/')[0]}`));
  if (unseen) throw new ConnectionError(`the API of ${unseen} does not answer`, { mayHaveWritten: false });
  const isInside = (kind: KindInfo) =>
    namespace ? kind.namespaced && kind.plural !== 'events' : `${kind.plural}.${kind.group}` === name;
  const kinds = served.filter((kind) => isInside(kind) && kind.verbs.includes('list') && kind.verbs.includes('delete'));
  return (await Promise.all(oneVersionEach(kinds).map((kind) => listMetadata(search, kind, namespace)))).flat();
}
