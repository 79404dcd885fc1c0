import type { Cluster, Selection } from '../../entry/client.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import { errorMessage } from '../../util/text.ts';
import { APPLYSET_ID, parentName, type AppContext } from './applyset.ts';
import { toRevision } from './history.ts';
import { checkName } from './options.ts';
import { parseRecord } from './record.ts';
import { RECORD_TYPE, type Secret } from './secrets.ts';
import type { AppSummary } from './types.ts';

async function listRecords(
  cluster: Cluster,
  namespace: string | undefined,
  labelSelector: string,
  signal?: AbortSignal,
) {
  const path = `/api/v1${namespace ? `/namespaces/${namespace}` : ''}/secrets`;
  const query = { labelSelector, fieldSelector: `type=${RECORD_TYPE}` };
  const { items } = await cluster.request<{ items: Secret[] }>(path, { query, signal });
  return items.map((secret) => {
    const { name = '', namespace = '' } = secret.metadata;
    return { name: name.slice(parentName('').length), namespace, secret };
  });
}

/**
 * The applications in a namespace, each with its newest revision.
 * @example await listApps(cluster, { allNamespaces: true });
 */
export async function listApps(
  cluster: Cluster,
  options: Pick<Selection, 'namespace' | 'allNamespaces' | 'signal'> = {},
): Promise<AppSummary[]> {
  checkOptions('listApps', options, { namespace: 'text', allNamespaces: FLAG, signal: true });
  const { namespace = cluster.namespace, allNamespaces, signal } = options;
  if (allNamespaces && options.namespace) throw new ConfigError('Give `namespace` or `allNamespaces`, not both');
  checkName('namespace', namespace);
  const records = await listRecords(cluster, allNamespaces ? undefined : namespace, APPLYSET_ID, signal);
  return records.map(({ secret, ...names }) => {
    try {
      return { ...names, revision: parseRecord(secret).revisions.map(toRevision).at(-1) };
    } catch (error) {
      return { ...names, revision: undefined, error: errorMessage(error) };
    }
  });
}

/** `NAME` or `NAMESPACE/NAME`, if we may see its record. It is for a message, so no failure counts. */
export async function findAppById({ cluster, namespace }: AppContext, id: string): Promise<string | undefined> {
  const search = (within?: string) => listRecords(cluster, within, `${APPLYSET_ID}=${id}`);
  const [found] = await search()
    .catch(() => search(namespace))
    .catch(() => []);
  return found && (found.namespace === namespace ? found.name : `${found.namespace}/${found.name}`);
}
