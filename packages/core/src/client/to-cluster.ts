import type { Session } from '../api/session.ts';
import { assertDescriptor } from '../util/descriptor.ts';
import { discover } from './discover.ts';
import { createKindApi } from './kind-api.ts';
import { checkOptions } from '../util/check-options.ts';
import { formatApiVersion, type Feature, type Kind } from '../schema/kind.ts';
import type { Api } from './api-types.ts';
import type { ApiOptions, Cluster } from './cluster-types.ts';
import { sessionsByClosedSignal } from './open-sessions.ts';

export function toCluster(session: Session): Cluster {
  const close = () => Promise.resolve(session.transport.close());
  const cluster: Cluster = {
    server: session.settings.endpoint.server,
    namespace: session.namespace,
    fieldManager: session.fieldManager,
    closed: session.transport.closed,
    api<Shape, Features extends Feature>(kind: Kind<Shape, Features>, apiOptions: ApiOptions = {}) {
      assertDescriptor(kind);
      checkOptions('api', apiOptions, { onWarning: true });
      const { onWarning: warn } = apiOptions;
      return createKindApi(warn ? { ...session, warn } : session, kind) as unknown as Api<Shape, Features>;
    },
    discover: (which) => discover(session, which),
    ensureAll: async (objects, setOptions = {}) => (await import('./sets.ts')).ensureAll(session, objects, setOptions),
    removeAll: async (objects, setOptions = {}) => (await import('./sets.ts')).removeAll(session, objects, setOptions),
    plan: async (objects, planOptions = {}) => (await import('./plan.ts')).plan(session, objects, planOptions),
    findAll: async (targets, findOptions = {}) =>
      (await import('./find-all.ts')).findAll(session, targets, findOptions),
    planPrune: async (objects, pruneOptions = {}) =>
      (await import('./plan-prune.ts')).planPrune(session, objects, pruneOptions),
    async apiVersions(callOptions = {}) {
      checkOptions('apiVersions', callOptions, { signal: true });
      return session.discovery.apiVersions(callOptions.signal);
    },
    async kinds(callOptions = {}) {
      checkOptions('kinds', callOptions, { signal: true });
      const { served, unreadable } = await session.discovery.allKinds(callOptions.signal, () => false);
      if (unreadable.length) session.warn(`The kinds of ${unreadable.join(', ')} could not be read, and are left out`);
      return served.map(({ kind, plural, namespaced, verbs, subresources, ...groupVersion }) => ({
        apiVersion: formatApiVersion(groupVersion),
        kind,
        plural,
        namespaced,
        verbs: [...verbs],
        subresources: [...subresources],
      }));
    },
    request: async <Answer>(path: string, requestOptions = {}) =>
      (await (await import('./request.ts')).request(session, path, requestOptions)) as Answer,
    openStream: async (path, protocols, streamOptions = {}) =>
      (await import('./web-socket.ts')).openStream(session, path, protocols, streamOptions),
    readOnly: () => toCluster({ ...session, transport: session.transport.readOnly() }),
    describeConnection: () => session.transport.description,
    onRequest: (listener) => session.transport.events.listen(listener),
    wordRemedy: session.wordRemedy,
    onWrite(listener) {
      session.writeListeners.add(listener);
      return () => void session.writeListeners.delete(listener);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  sessionsByClosedSignal.set(cluster.closed, session);
  return cluster;
}
