import { KubeConfig } from '@kubernetes/client-node';
import { getSession } from '../api/session.ts';
import { proxyFromEnvironment } from '../connection/proxy.ts';
import type { Cluster } from './cluster-types.ts';

/** A `KubeConfig` for client-node's Exec, Cp and PortForward, with this connection's server and credentials. */
export function toKubeConfig(cluster: Cluster): KubeConfig {
  const { settings, transport, namespace } = getSession(cluster);
  const { endpoint } = settings;
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: [
      {
        ...endpoint,
        proxyUrl: endpoint.proxyUrl ?? proxyFromEnvironment(transport.url),
        caFile: endpoint.caData ? undefined : endpoint.caFile,
      },
    ],
    users: [{ name: 'perkind' }],
    contexts: [{ name: 'perkind', cluster: endpoint.name, user: 'perkind', namespace }],
    currentContext: 'perkind',
  });
  config.addAuthenticator({
    isAuthProvider: () => true,
    async applyAuthentication(_user, options: { headers?: object }) {
      const { headers, ...rest } = await transport.credentials.current();
      Object.assign(options, rest, { headers: { ...options.headers, ...headers } });
    },
  });
  return config;
}
