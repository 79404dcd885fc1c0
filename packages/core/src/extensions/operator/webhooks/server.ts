import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Log } from '../../../controller.ts';
import { loadHttps, net, steadyNow } from '../../../util/builtins.ts';
import { ConfigError } from '../../../util/errors.ts';
import { stringifyJson } from '../../../util/json.ts';
import { errorMessage } from '../../../util/text.ts';
import { sleep } from '../../../util/time.ts';
import { BadRequest, readReview } from './read-review.ts';
import type { KeyPair, Route } from './route.ts';

/** The API server keeps an unused connection for 90 s. If we closed it first, a request could be on its way. */
const IDLE_TIMEOUT = 120_000;
/** The API server waits no longer than this for any webhook. */
const LONGEST_REQUEST = 30_000;
/** How long `close` waits for requests that were sent, and have not arrived. */
const CLOSING_GRACE = 250;
const CLOSING_POLL = 20;
/** Anyone can connect, and must not be able to fill the log. */
const COMPLAINT_INTERVAL = 60_000;
/** API servers call for conversions unasked, also before they have learnt of the first certificate's authority. */
const TIME_TO_BE_TRUSTED = 5000;

export interface WebhookServerOptions {
  host?: string | undefined;
  /** 0 takes any free port. */
  port: number;
  routes: readonly Route[];
  /** It must not throw. */
  log: Log;
}

export interface WebhookServer {
  port: number;
  /** Serves new connections with this certificate. Until the first, every handshake fails, and is not logged. */
  setKeyPair(pair: KeyPair): void;
  /**
   * Takes no more connections, and lets the requests under way finish. During a `delay` before that, it still serves,
   * but closes each connection after its answer, so that callers move to another replica.
   */
  close(delay?: number): Promise<void>;
}

/** Logs a warning, unless it did so a short while ago. */
function throttledWarning(log: Log): (message: string) => void {
  let quietUntil = 0;
  return (message) => {
    if (steadyNow() < quietUntil) return;
    quietUntil = steadyNow() + COMPLAINT_INTERVAL;
    log({ level: 'warn', message });
  };
}

export async function serveWebhooks({ host, port, routes, log }: WebhookServerOptions): Promise<WebhookServer> {
  const [warnOfRequest, warnOfHandshake] = [throttledWarning(log), throttledWarning(log)];
  const routesByPath = new Map(routes.map((route) => [route.path, route]));
  const sockets = new Set<Socket>();
  let underWay = 0;
  let trustedFrom = Infinity;
  let closed: Promise<void> | undefined;

  async function answer(request: IncomingMessage): Promise<string> {
    const [path = ''] = (request.url ?? '').split('?', 1);
    const route = routesByPath.get(path);
    if (!route) throw new BadRequest(404, 'this version of the operator has no webhook at that path');
    if (request.method !== 'POST') throw new BadRequest(405, 'a webhook takes only POST');
    const { apiVersion, uid, request: asked } = await readReview(request, route.review, LONGEST_REQUEST);
    const response = await route.answer(asked, log);
    return stringifyJson({ apiVersion, kind: route.review, response: { uid, ...response } });
  }

  function send(response: ServerResponse, status: number, body: string): void {
    const isReview = status === 200;
    response.writeHead(status, {
      'content-type': isReview ? 'application/json' : 'text/plain; charset=utf-8',
      'content-length': Buffer.byteLength(body),
      ...(status === 405 && { allow: 'POST' }),
      ...((closed || !isReview) && { connection: 'close' }),
    });
    response.end(body);
  }

  function fail(response: ServerResponse, error: unknown): void {
    if (error instanceof BadRequest) {
      warnOfRequest(`Refused a request to the webhook server: ${error.message}`);
      return send(response, error.status, error.message);
    }
    log({ level: 'error', message: 'A webhook gave no answer', error });
    send(response, 500, "the webhook gave no answer; see the operator's log");
  }

  const server = loadHttps().createServer({
    keepAliveTimeout: IDLE_TIMEOUT,
    // These also run for a spare connection that the API server has opened, and not used yet.
    headersTimeout: IDLE_TIMEOUT,
    requestTimeout: IDLE_TIMEOUT,
    handshakeTimeout: LONGEST_REQUEST,
  });
  server.on('request', (request, response) => {
    underWay++;
    response.on('close', () => underWay--);
    answer(request).then(
      (body) => send(response, 200, body),
      (error) => fail(response, error),
    );
  });
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  server.on('tlsClientError', (error: NodeJS.ErrnoException) => {
    // A probe of the port connects and leaves.
    if (error.code === 'ECONNRESET' || steadyNow() < trustedFrom) return;
    warnOfHandshake(`A TLS handshake with the webhook server failed: ${error.code}`);
  });

  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    throw new ConfigError(`The webhook server cannot listen on port ${port}: ${errorMessage(cause)}`, { cause });
  });
  server.on('error', (error) => log({ level: 'error', message: 'The webhook server lost a connection', error }));

  async function drain(delay: number): Promise<void> {
    if (delay) await sleep(delay);
    // The `close` of an HTTP server would also drop idle connections at once, with any request that is on its way.
    net.Server.prototype.close.call(server);
    const deadline = steadyNow() + LONGEST_REQUEST;
    if (sockets.size) await sleep(CLOSING_GRACE);
    while (underWay && sockets.size && steadyNow() < deadline) await sleep(CLOSING_POLL);
    for (const socket of sockets) socket.destroy();
    server.close();
  }

  return {
    port: (server.address() as AddressInfo).port,
    setKeyPair({ cert, key }) {
      server.setSecureContext({ cert, key });
      trustedFrom = Math.min(trustedFrom, steadyNow() + TIME_TO_BE_TRUSTED);
    },
    close: (delay = 0) => (closed ??= drain(delay)),
  };
}
