import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocket, type ClientOptions } from 'ws';
import type { Session } from '../api/session.ts';
import { parseStatus, plainError } from '../api/status-errors.ts';
import { classifyFault } from '../connection/faults.ts';
import { checkOptions } from '../util/check-options.ts';
import { ApiError, ConfigError, ConnectionError, UnauthorizedError } from '../util/errors.ts';
import { asObject, isList, parseJson } from '../util/json.ts';
import { describeTarget, type Target } from '../util/text.ts';
import { anySignal } from '../util/time.ts';
import { parseServerPath } from './request.ts';
import type { Stream, StreamOptions } from './stream-types.ts';

/** Load balancers drop a connection that is silent for long. */
const PING_INTERVAL = 15_000;
const SWITCHING_PROTOCOLS = 101;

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
export async function openStream(
  { transport }: Session,
  path: string,
  protocols: readonly string[],
  streamOptions: StreamOptions,
): Promise<Stream> {
  checkOptions('openStream', streamOptions, { signal: true, target: true });
  const { pathname, search } = parseServerPath('openStream', path);
  if (!isList(protocols)) throw new ConfigError("openStream takes a list of protocols, such as ['v5.channel.k8s.io']");
  const { signal, target = { kind: `GET ${pathname}` } } = streamOptions;
  const stop = anySignal(signal, transport.closed);
  for (let isRetry = false; ; isRetry = true) {
    const { url, options, reject } = await transport.handOver(pathname + search, signal);
    stop.throwIfAborted();
    const report = transport.events.begin('GET', pathname);
    const socket = new WebSocket(url, [...protocols], {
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
      report(SWITCHING_PROTOCOLS);
      return socket;
    } catch (error) {
      report(error instanceof ApiError ? error.code : undefined);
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
