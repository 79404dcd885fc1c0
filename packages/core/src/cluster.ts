import { Resource } from './api/resource.ts';
import { openSession, sessions } from './api/session.ts';
import type { ConnectOptions } from './connection/options.ts';
import { methodsOf } from './kind-api.ts';
import type { KubernetesObject } from './object.ts';
import { assertDescriptor, type Feature, type Kind } from './schema/kind.ts';
import type { Api, Cluster } from './types.ts';

/** Reads the configuration and gives a handle on the cluster. No request is made until the first call. */
export async function connect(options: ConnectOptions = {}): Promise<Cluster> {
  const session = await openSession(options);
  const close = () => Promise.resolve(session.transport.close());
  const cluster: Cluster = {
    server: session.settings.endpoint.server,
    namespace: session.namespace,
    api<Shape, Features extends Feature>(kind: Kind<Shape, Features>) {
      assertDescriptor(kind);
      return methodsOf(new Resource(session, kind)) as unknown as Api<Shape, Features>;
    },
    async discover({ casing = 'wire', ...target }) {
      return (await (
        await import('./sets/resolve.ts')
      ).discoverKind(session, target, casing)) as Kind<KubernetesObject>;
    },
    ensureAll: async (objects, setOptions = {}) =>
      (await import('./sets/ensure-all.ts')).ensureAll(session, objects, setOptions),
    removeAll: async (objects, setOptions = {}) =>
      (await import('./sets/remove-all.ts')).removeAll(session, objects, setOptions),
    close,
    [Symbol.asyncDispose]: close,
  };
  sessions.set(cluster, session);
  return cluster;
}
