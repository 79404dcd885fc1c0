// Finds the objects that a deletion could take along. Only their metadata is read.
import { withoutSchema } from '../api/discovery.ts';
import { builtIn } from '../api/built-in.ts';
import { listPages } from '../api/list.ts';
import { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { formatApiVersion, formatGroupKind, type KindInfo } from '../schema/kind.ts';
import { ConnectionError, ForbiddenError, KindNotServedError } from '../util/errors.ts';
import { isNamespace } from './stored.ts';
import type { Protection, StoredObject } from './types.ts';

export const CLAIM = builtIn('', 'PersistentVolumeClaim');
export const NAMESPACE = { ...builtIn('', 'Namespace'), namespaced: false };
export const DEFINITION = { ...builtIn('apiextensions.k8s.io', 'CustomResourceDefinition'), namespaced: false };
const VOLUME = { ...builtIn('', 'PersistentVolume'), namespaced: false };

/** An owner of these loses data. */
const DATA_KINDS = [CLAIM, VOLUME, NAMESPACE, DEFINITION];

/** Operators keep what matters in these too, so they are worth searching. */
const SETTINGS_KINDS = [builtIn('', 'Secret'), builtIn('', 'ConfigMap')];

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

const isCustom = ({ kind: { group } }: StoredObject) => group.includes('.') && !group.endsWith('.k8s.io');

/** The kinds that the caller names, and those that the operator of a custom owner is likely to make. */
async function kindsToSearch({ session, signal }: Search, owners: StoredObject[], protection: Protection) {
  const named = protection.kinds?.() ?? [];
  const names = new Set(named.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
  const wholeApis = new Set(owners.filter(isCustom).map(({ live }) => live.apiVersion));
  const apiVersions = new Set([...named.flatMap(({ apiVersion }) => apiVersion ?? []), ...wholeApis]);
  const finding = Array.from(apiVersions, async (apiVersion) => {
    // An API that is down must not stop the pruning of all else.
    const served = await session.discovery.kindsAt(apiVersion, signal).catch(() => []);
    return served.filter(({ kind }) => wholeApis.has(apiVersion) || names.has(`${apiVersion} ${kind}`));
  });
  const others = [...SETTINGS_KINDS, ...(await Promise.all(finding)).flat()];
  return oneVersionEach([...DATA_KINDS, ...others.filter((kind) => !protection.cache?.has(kind))]);
}

function cachedDependents({ cache }: Protection, owners: StoredObject[]): StoredObject[] {
  const found = new Map<string | undefined, StoredObject>();
  // The loop also comes to those that it adds.
  const uids = new Set(owners.map(({ live }) => live.metadata.uid));
  for (const uid of uids)
    for (const dependent of cache?.dependentsOf(uid ?? '') ?? []) {
      found.set(dependent.live.metadata.uid, dependent);
      uids.add(dependent.live.metadata.uid);
    }
  return [...found.values()];
}

/** The objects that these owners could have, among some kinds and those that hold data. It asks for no rights. */
export async function findNeighbours(search: Search, owners: StoredObject[], protection: Protection) {
  const namespaces = new Set(owners.map(({ live }) => live.metadata.namespace));
  const listable = (await kindsToSearch(search, owners, protection)).filter(({ verbs }) => verbs.includes('list'));
  // An owner in a namespace has its dependents there. Of the rest of the cluster, only what holds data is searched.
  const lists = [...namespaces].flatMap((namespace) =>
    listable
      .filter((kind) => (namespace ? kind.namespaced : !kind.namespaced || kind === CLAIM))
      .map((kind) => listMetadata(search, kind, namespace).catch(noneIfForbidden)),
  );
  return (await Promise.all(lists)).flat().concat(cachedDependents(protection, owners));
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
