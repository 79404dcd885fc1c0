import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect as connectSocket, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { connect } from '@perkind/core';
import { inject, onTestFinished } from 'vitest';
import { kubeconfigOf } from '../support/control-plane.ts';
import { issueCertificate } from '../support/certificates.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { run } from '../support/processes.ts';

export const folderWith = useFolders();
export const keys = folderWith();
export const root = issueCertificate(keys, 'root');
export const mid = issueCertificate(keys, 'mid', { signer: root });
export const leaf = issueCertificate(keys, 'leaf', {
  signer: mid,
  names: 'IP:127.0.0.1,IP:::1,IP:127.0.0.9,DNS:api.invalid',
});

/** Listens on loopback until the test ends. Gives `host:port`. */
export async function listen(server, host = '127.0.0.1') {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  onTestFinished(() => (server.close(), sockets.forEach((socket) => socket.destroy())));
  await once(server.listen(0, host), 'listening');
  return `${host.includes(':') ? `[${host}]` : host}:${server.address().port}`;
}

export const answer = (response, body, status = 200) =>
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));

/** Tells the client who it seems to be. */
export function echo({ method, headers, socket }, response) {
  const certificate = socket.getPeerCertificate?.().subject?.CN;
  answer(response, { method, authorization: headers.authorization, as: headers['impersonate-user'], certificate });
}

export async function serveTls(handle = echo, { key, chain } = leaf, host = undefined) {
  const server = createHttpsServer({ key, cert: chain, requestCert: true, rejectUnauthorized: false }, handle);
  return `https://${await listen(server, host)}`;
}

function relay(socket, host, port, greeting) {
  const upstream = connectSocket(port, host, () => socket.write(greeting));
  socket.on('error', () => {}).on('close', () => upstream.destroy());
  socket.pipe(upstream.on('error', () => socket.destroy())).pipe(socket);
}

/** `login` is the `user:password` that it asks for. */
export async function serveProxy(scheme, login) {
  if (scheme === 'socks5') return `socks5://${await listen(createTcpServer(greetSocks))}`;
  const server = scheme === 'https' ? createHttpsServer({ key: leaf.key, cert: leaf.chain }) : createHttpServer();
  server.on('connect', ({ url, headers }, socket) => {
    const target = URL.parse(`tcp://${url}`);
    if (!target) return socket.end('HTTP/1.1 400 Bad Request\r\n\r\n');
    if (login && headers['proxy-authorization'] !== `Basic ${btoa(login)}`)
      return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    relay(socket, target.hostname.replace(/[[\]]/g, ''), target.port, 'HTTP/1.1 200 OK\r\n\r\n');
  });
  return `${scheme}://${await listen(server)}`;
}

async function greetSocks(socket) {
  await once(socket, 'data');
  socket.write(Buffer.from([5, 0]));
  const [request] = await once(socket, 'data');
  const host = { 1: '127.0.0.1', 4: '::1' }[request[3]];
  relay(socket, host, request.readUInt16BE(request.length - 2), Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
}

export function writeKubeconfig(cluster, user = { token: 'made-up' }) {
  const config = kubeconfigOf({ 'certificate-authority': root.certFile, ...cluster }, user);
  return join(folderWith({ config }), 'config');
}

/** Unlike the harness's, leaves this process free to serve it. */
export const kubectl = (kubeconfig, args, env = {}) =>
  run(inject('access').kubectl, ['--kubeconfig', kubeconfig, ...args], { env: { HOME: keys, ...env } });

export async function open(kubeconfig, options = {}) {
  const cluster = await connect({ kubeconfig, retries: 0, ...options });
  onTestFinished(() => cluster.close());
  return cluster;
}

/** What GET /who gives to each, or 'refused'. */
export async function askBoth(kubeconfig, { flags = [], ...options } = {}) {
  const { code, stdout } = await kubectl(kubeconfig, ['get', '--raw', '/who', ...flags]);
  const ours = await (await open(kubeconfig, options)).request('/who').catch((error) => {
    if (error.name !== 'ConnectionError') throw error;
    return 'refused';
  });
  return { kubectl: code === 0 ? JSON.parse(stdout) : 'refused', ours };
}

export const both = (outcome) => ({ kubectl: outcome, ours: outcome });

/** Node's arguments for a program that has the built `connect`. */
export const programWith = (code) => [
  '--input-type=module',
  '-e',
  `import { connect } from ${JSON.stringify(join(ROOT, 'packages/core/dist/index.js'))}; ${code}`,
];
