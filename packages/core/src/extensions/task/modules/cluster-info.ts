import type { Cluster } from '../../../entry/client.ts';
import { errorMessage } from '../../../util/text.ts';
import { VERSION } from '../../../util/version.ts';
import { splitApiVersion } from '../../../spec.ts';
import { defineModule, type Context } from './context.ts';

interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  singularName?: string;
  shortNames?: string[];
  categories?: string[];
}

/** The apiVersions of each group, the preferred one first. */
export const listGroups = async (cluster: Cluster): Promise<Map<string, string[]>> =>
  Map.groupBy(await cluster.apiVersions(), (apiVersion) => splitApiVersion(apiVersion).group);

export const readVersion = async (cluster: Cluster) => ({ kubernetes: await cluster.request('/version') });

async function describeKinds({ cluster, warn }: Context, group: string, apiVersion: string, preferred: boolean) {
  const { resources } = await cluster
    .request<{ resources: ApiResource[] | null }>(`/${group ? 'apis' : 'api'}/${apiVersion}`, { retries: 1 })
    .catch((error: unknown) => ({ resources: void warn(errorMessage(error)) }));
  const kinds = (resources ?? [])
    .filter(({ name }) => !name.includes('/'))
    .map(({ kind, name, namespaced, categories = [], shortNames = [], singularName }) => {
      const names = { name, short_names: shortNames, singular_name: singularName || kind.toLowerCase() };
      return [kind, { ...names, categories, namespaced, preferred }] as const;
    });
  return [apiVersion, Object.fromEntries(kinds)] as const;
}

// Nothing is cached, so invalidate_cache has nothing to do.
export const run = defineModule('k8s_cluster_info', ['invalidate_cache'], async (context) => {
  const { cluster } = context;
  const reading = [...(await listGroups(cluster))].flatMap(([group, apiVersions]) =>
    apiVersions.map((apiVersion, index) => describeKinds(context, group, apiVersion, index === 0)),
  );
  const used = cluster.describeConnection();
  return {
    apis: Object.fromEntries(await Promise.all(reading)),
    version: { client: VERSION, server: await readVersion(cluster) },
    connection: {
      host: cluster.server,
      cert_file: used.clientCertificate ?? null,
      ssl_ca_cert: used.certificateAuthority ?? null,
      username: used.username ?? null,
      password: null,
      proxy: used.proxy || null,
      verify_ssl: used.verifiesCertificate,
    },
  };
});
