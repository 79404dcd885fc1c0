// The part of an operator that runs on every replica: the webhook server, and what keeps its certificate.
import { addAbortListener } from 'node:events';
import type { Log } from '../../controller.ts';
import type { Cluster } from '../../index.ts';
import { admissionRoutes } from './admission/routes.ts';
import { keepCertificate } from './certificates/keep.ts';
import { planInstallation, serviceOf } from './installation.ts';
import { WEBHOOK_PORT } from './ports.ts';
import type { Settings } from './settings.ts';
import type { StartOptions } from './types.ts';
import { conversionRoute } from './webhooks/conversion.ts';
import { serveWebhooks } from './webhooks/server.ts';

const LOOPBACK = { host: '127.0.0.1', port: 0 };

export interface Serving {
  port: number | undefined;
  /** Rejects if it fails for good, and otherwise resolves after `close`. */
  done: Promise<void>;
  /** Goes on serving for so many milliseconds first. */
  close(delay: number): Promise<void>;
}

interface ServeOptions extends Pick<StartOptions, 'listen' | 'local' | 'webhooks'> {
  log: Log;
  /** Gives up the start. */
  signal: AbortSignal;
}

/** Resolves once API servers can call the webhooks. */
export async function serve(
  cluster: Cluster,
  given: Settings,
  { log, listen, local, webhooks: mayServe = true, signal }: ServeOptions,
): Promise<Serving> {
  const { namespace } = cluster;
  // A certificate from elsewhere is for the Service's name.
  const settings = local && given.certificate?.secret ? { ...given, certificate: undefined } : given;
  const { name, kinds: ownKinds, admissions, converted, scope, certificate: options } = settings;
  const service = serviceOf(settings, namespace);
  if (!mayServe || !settings.servesWebhooks) {
    await local?.install(planInstallation(settings, namespace, { service }).objects);
    return { port: undefined, done: Promise.resolve(), close: () => Promise.resolve() };
  }

  const routes = [
    ...admissionRoutes(admissions, { namespace, ownKinds, namespaces: scope.namespaces }),
    ...converted.map(conversionRoute),
  ];
  const { host, port = WEBHOOK_PORT } = local ? LOOPBACK : (listen ?? {});
  const server = await serveWebhooks({ host, port, routes, log });
  const closed = new AbortController();
  try {
    using _untilStarted = addAbortListener(signal, () => closed.abort(signal.reason));
    const address = local ? { url: `https://${LOOPBACK.host}:${server.port}` } : { service };
    const { objects, targets } = planInstallation(settings, namespace, address);
    await local?.install(objects);
    const { done } = await keepCertificate(cluster, {
      name,
      namespace,
      options,
      hosts: [local ? LOOPBACK.host : `${service.name}.${namespace}.svc`],
      targets,
      onKeyPair: (pair) => server.setKeyPair(pair),
      log,
      signal: closed.signal,
    });
    async function close(delay: number): Promise<void> {
      closed.abort();
      await Promise.allSettled([server.close(delay), done]);
    }
    return { port: server.port, done, close };
  } catch (error) {
    closed.abort();
    await server.close();
    throw error;
  }
}
