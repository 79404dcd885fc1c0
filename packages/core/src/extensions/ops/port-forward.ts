import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import {
  ApiError,
  ConfigError,
  ConnectionError,
  ForbiddenError,
  type Cluster,
  type Stream,
} from '../../entry/client.ts';
import { checkOptions } from '../../util/check-options.ts';
import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { Pod } from '../../util/pods.ts';
import { describeTarget } from '../../util/text.ts';
import { anySignal, backoff, sleep } from '../../util/time.ts';
import { Outputs, sendAll, toText } from './channels.ts';
import { choosePod, podPath, readTarget, toTarget } from './targets.ts';
import type { PodTarget, PortForwardOptions, Tunnel, TypedTarget } from './types.ts';

/** In milliseconds. */
const TIMES = {
  /** How long new connections go to the chosen pod before it is checked again. */
  choice: 1000,
  /** How long a connection waits for a ready pod. */
  nextPod: 30_000,
  /** How long the pod may be silent once the client has sent everything. */
  lastAnswer: 2000,
};

interface Destination {
  pod: Pod;
  port: number;
}

/** A Service's port stands for its targetPort, and a name for a container's port. */
function findPort(object: WireObject, pod: Pod, given: number | string): number {
  const lacking = (owner: WireObject, port: unknown, known: unknown[]) =>
    new ConfigError(
      `${describeTarget(toTarget(owner))} has no port ${String(port)}; it has ${known.filter(Boolean).join(', ') || 'none'}`,
    );
  let wanted = given;
  if (object.kind === 'Service') {
    const ports = asList(dig(object, 'spec', 'ports')) as {
      name?: string;
      port: number;
      targetPort?: number | string;
      protocol?: string;
    }[];
    const found = ports.find(
      ({ name, port, protocol = 'TCP' }) => protocol === 'TCP' && (name === given || port === given),
    );
    if (!found)
      throw lacking(
        object,
        given,
        ports.flatMap(({ name, port }) => [port, name]),
      );
    wanted = found.targetPort ?? found.port;
  }
  const sidecars = (pod.spec.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === 'Always');
  const ports = [...pod.spec.containers, ...sidecars].flatMap((container) => container.ports ?? []);
  const port = typeof wanted === 'number' ? wanted : ports.find(({ name }) => name === wanted)?.containerPort;
  if (!port)
    throw lacking(
      pod,
      wanted,
      ports.map(({ name }) => name),
    );
  return port;
}

/** Stays with a pod while that is ready. Connections that arrive within `maxAge` of each other share one look-up. */
function destinations(cluster: Cluster, target: PodTarget | TypedTarget, port: number | string, signal: AbortSignal) {
  let latest: { at: number; found: Promise<Destination> } | undefined;
  let pod: Pod | undefined;
  async function look(): Promise<Destination> {
    const object = await readTarget(cluster, target, signal);
    pod = await choosePod(cluster, object, signal, pod);
    return { pod, port: findPort(object, pod, port) };
  }
  return (maxAge: number) => {
    if (!latest || performance.now() - latest.at > maxAge) latest = { at: performance.now(), found: look() };
    return latest.found;
  };
}

/** Resolves when either side has ended. */
function relay(client: Socket, socket: Stream, { pod, port }: Destination): Promise<void> {
  return new Promise((resolve, reject) => {
    const outputs = new Outputs(socket, () => resolve());
    // Each channel begins with the port, in two bytes.
    const unread = [2, 2];
    let silence: NodeJS.Timeout | undefined;
    socket.on('message', (message) => {
      const [channel = 0] = message;
      const bytes = message.subarray(1 + (unread[channel] ?? 0));
      unread[channel] = Math.max((unread[channel] ?? 0) - message.length + 1, 0);
      silence?.refresh();
      if (bytes.length && channel === 0) outputs.write(client, bytes);
      else if (bytes.length)
        reject(
          new ConnectionError(`${describeTarget(toTarget(pod))}, port ${port}: ${toText(bytes)}`, {
            mayHaveWritten: true,
          }),
        );
    });
    socket.once('close', () => {
      clearTimeout(silence);
      resolve();
    });
    client.once('close', () => resolve());
    socket.resume();
    // The protocol cannot pass on the end of one direction, so the other is given a while.
    const endWhenSilent = () => (socket.isPaused ? silence?.refresh() : resolve());
    sendAll(socket, 0, client.iterator({ destroyOnReturn: false })).then(
      () => {
        silence = setTimeout(endWhenSilent, TIMES.lastAnswer).unref();
      },
      () => resolve(),
    );
  });
}

/**
 * Listens on a local port, and passes each connection on to a ready pod.
 * @example await using tunnel = await portForward(cluster, { kind: 'Service', name: 'db' }, 5432); // tunnel.port
 */
export async function portForward(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  port: number | string,
  options: PortForwardOptions = {},
): Promise<Tunnel> {
  checkOptions('portForward', options, { localPort: true, address: 'text', onError: true, signal: true });
  if (typeof port === 'string' ? !port : !(Number.isInteger(port) && port > 0 && port < 2 ** 16))
    throw new ConfigError("portForward takes a port's number or name");
  const { localPort = 0, onError } = options;
  const closing = new AbortController();
  const stop = anySignal(options.signal, closing.signal, cluster.closed);
  const findDestination = destinations(cluster, target, /^\d+$/.test(String(port)) ? Number(port) : port, stop);
  await findDestination(0);

  async function connect(client: Socket): Promise<[Stream, Destination]> {
    const givesUp = performance.now() + TIMES.nextPod;
    for (let attempt = 0; ; attempt++) {
      try {
        const to = await findDestination(attempt ? TIMES.choice / 10 : TIMES.choice);
        const path = `${podPath(to.pod, 'portforward')}?ports=${to.port}`;
        const stream = await cluster.openStream(path, ['v4.channel.k8s.io'], {
          target: toTarget(to.pod),
          signal: stop,
        });
        return [stream, to];
      } catch (error) {
        const mayPass =
          error instanceof ConnectionError || (error instanceof ApiError && !(error instanceof ForbiddenError));
        if (!mayPass || client.destroyed || performance.now() > givesUp) throw error;
        await sleep(Math.min(backoff(attempt), TIMES.choice), stop);
      }
    }
  }

  const clients = new Set<Socket>();
  async function serve(client: Socket): Promise<void> {
    clients.add(client.on('error', () => undefined).once('close', () => clients.delete(client)));
    const [socket, to] = await connect(client);
    if (!client.destroyed) await relay(client, socket, to).finally(() => socket.terminate());
    socket.terminate();
    client.destroySoon();
  }

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    serve(client)
      .catch((error: Error) => {
        client.destroy();
        if (!stop.aborted) onError?.(error);
      })
      .catch(() => undefined);
  });
  // An empty address would mean every interface.
  await once(server.listen(localPort, options.address || '127.0.0.1'), 'listening');
  const closed = new Promise<void>((resolve) => server.once('close', resolve));
  function shutDown(): void {
    server.close();
    for (const client of clients) client.destroy();
  }
  const { address, port: chosen } = server.address() as AddressInfo;
  if (stop.aborted) shutDown();
  stop.throwIfAborted();
  stop.addEventListener('abort', shutDown);
  const close = () => (closing.abort(), closed);
  return { address, port: chosen, close, [Symbol.asyncDispose]: close };
}
