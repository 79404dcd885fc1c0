import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocket, type ClientOptions } from 'ws';
import { getSession } from '../api/session.ts';
import { parseStatus, plainError } from '../api/status-errors.ts';
import { classifyFault } from '../connection/faults.ts';
import { ApiError, ConnectionError, UnauthorizedError } from '../util/errors.ts';
import { asObject, parseJson } from '../util/json.ts';
import { describeTarget, type Target } from '../util/text.ts';
import { anySignal } from '../util/time.ts';
import type { Cluster } from './cluster-types.ts';

/** Load balancers drop a connection that is silent for long. */
const PING_INTERVAL = 15_000;

async function readRefusal(target: Target, response: IncomingMessage): Promise<Error> {
  const said = await text(response);
  const body = await Promise.resolve()
    .then(() => asObject(parseJson(said)))
    .catch(() => undefined);
  return plainError(
    target,
    parseStatus({ status: response.statusCode ?? 0, body, text: said, isJson: true, warnings: [] }),
  );
}

function handshake(socket: WebSocket, target: Target): Promise<void> {
  return new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.once('unexpected-response', (_, response) => void readRefusal(target, response).then(reject, reject));
    socket.once('upgrade', (response) => response.socket.setKeepAlive(true, PING_INTERVAL));
    socket.once('open', () => resolve(socket.pause()));
  });
}

/**
 * A WebSocket with the connection's credentials, proxy and trust. It is paused, so that the caller misses no message. The
 * signal ends it, and so does closing the connection.
 */
export async function openWebSocket(
  cluster: Cluster,
  { path, protocols, target }: { path: string; protocols: string[]; target: Target },
  signal: AbortSignal | undefined,
): Promise<WebSocket> {
  const { transport } = getSession(cluster);
  const stop = anySignal(signal, transport.closed);
  for (let isRetry = false; ; isRetry = true) {
    const { url, options, reject } = await transport.handOver(path, signal);
    stop.throwIfAborted();
    const socket = new WebSocket(url, protocols, {
      ...(options as ClientOptions),
      ...{ abandoned: () => anySignal(stop, AbortSignal.timeout(transport.timeout)) },
      handshakeTimeout: transport.timeout,
      perMessageDeflate: false,
      // A mask guards caches from a browser's pages. Here it would only cost a pass over every byte.
      generateMask: (mask) => void mask.fill(0),
    });
    const terminate = () => socket.terminate();
    const pings = setInterval(() => socket.readyState === WebSocket.OPEN && socket.ping(), PING_INTERVAL).unref();
    stop.addEventListener('abort', terminate);
    socket.once('close', () => {
      clearInterval(pings);
      stop.removeEventListener('abort', terminate);
    });
    try {
      await handshake(socket, target);
      return socket;
    } catch (error) {
      terminate();
      stop.throwIfAborted();
      if (error instanceof UnauthorizedError && !isRetry) reject();
      else if (error instanceof ApiError) throw error;
      else {
        const { message, wasSent } = classifyFault(error);
        throw new ConnectionError(`${describeTarget(target)}: ${message}`, { mayHaveWritten: wasSent, cause: error });
      }
    }
  }
}
