import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Socket, TcpNetConnectOpts } from 'node:net';
import { unescape } from 'node:querystring';
import { loadHttp, net } from '../util/builtins.ts';
import { asText, dig } from '../util/json.ts';
import { bareHostname } from '../util/no-proxy.ts';
import { errorMessage } from '../util/text.ts';
import { abortable } from '../util/time.ts';
import { ProxyError } from './proxy.ts';
import type { Trust } from './trust.ts';

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };
const SOCKS_PORT = 1080;

type Target = Pick<TcpNetConnectOpts, 'port' | 'autoSelectFamilyAttemptTimeout'> & { host: string };

const needsLogin = (proxy: URL) =>
  proxy.username ? 'refuses the user and password in its URL' : 'needs a user and password in its URL';

async function askHttpProxy(socket: Socket, proxy: URL, { host, port }: Target): Promise<void> {
  const path = `${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
  const login = Buffer.from(`${unescape(proxy.username)}:${unescape(proxy.password)}`).toString('base64');
  const headers = {
    Host: path,
    Connection: 'keep-alive',
    ...((proxy.username || proxy.password) && { 'Proxy-Authorization': `Basic ${login}` }),
  };
  const request = loadHttp()
    .request({ method: 'CONNECT', path, headers, createConnection: () => socket })
    .end();
  const [{ statusCode: status = 0 }] = (await once(request, 'connect')) as [IncomingMessage];
  if (status === 200) return;
  const answer = `HTTP ${status} ${loadHttp().STATUS_CODES[status] ?? ''}`.trim();
  const what = status === 407 ? needsLogin(proxy) : `opens no tunnel to ${path}`;
  throw new ProxyError(proxy, `${what} (${answer})`, { isRefusal: status < 500 && status !== 429 });
}

/** As with kubectl, the proxy resolves the server's name. */
async function askSocksProxy(socket: Socket, proxy: URL, { host, port }: Target): Promise<void> {
  const { SocksClient } = await import('socks');
  if (socket.destroyed) throw new Error('it closed the connection');
  await SocksClient.createConnection({
    command: 'connect',
    existing_socket: socket,
    destination: { host, port },
    proxy: {
      type: 5,
      host: bareHostname(proxy),
      port: socket.remotePort ?? SOCKS_PORT,
      userId: unescape(proxy.username),
      password: unescape(proxy.password),
    },
  }).catch((error: unknown) => {
    // The library's error holds its options, and with them the password.
    const message = errorMessage(error);
    if (!/authentication/i.test(message)) throw new Error(message);
    throw new ProxyError(proxy, needsLogin(proxy), { isRefusal: true });
  });
}

/** A connection to the target through a proxy. The socket is opened here, as the agent libraries cannot give one up. */
export async function openTunnel(proxy: URL, target: Target, trust: Trust, signal: AbortSignal): Promise<Socket> {
  signal.throwIfAborted();
  const address = {
    ...target,
    host: bareHostname(proxy),
    port: Number(proxy.port) || (DEFAULT_PORTS[proxy.protocol] ?? SOCKS_PORT),
  };
  const isSecure = proxy.protocol === 'https:';
  const socket: Socket = isSecure
    ? process.getBuiltinModule('node:tls').connect({ ...address, ...trust.tlsOptions(address.host) })
    : net.connect(address);
  // Between the steps below, nothing else listens.
  socket.on('error', () => undefined);
  const ask = proxy.protocol.startsWith('socks') ? askSocksProxy : askHttpProxy;
  const opened = once(socket, isSecure ? 'secureConnect' : 'connect').then(() => ask(socket, proxy, target));
  try {
    await abortable(opened, signal);
    return socket.setNoDelay();
  } catch (cause) {
    socket.destroy();
    if (cause instanceof ProxyError) throw cause;
    throw new ProxyError(proxy, `opens no tunnel: ${errorMessage(cause) || asText(dig(cause, 'code'))}`, { cause });
  }
}
