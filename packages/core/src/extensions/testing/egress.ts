// The API server opens every connection that an object asks for through a proxy of ours, which knows only loopback.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Relative to the cluster's folder, as the path of a socket may have only about 100 bytes. */
const SOCKET = 'egress.sock';

/**
 * A program for Node. It is text, so that it runs from a bundle too; and a process, so that it answers while a test
 * blocks on a command. It judges a host by its spelling, as a look-up would itself leave the machine.
 */
export const EGRESS_PROXY = String.raw`
const net = require('node:net');
const loopback = new net.BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');
const localhost = [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }];
const lookup = (name, options, found) => process.nextTick(found, null, localhost);

require('node:http').createServer().on('connect', ({ url }, client) => {
  const refuse = (status) => client.end('HTTP/1.1 ' + status + '\r\n\r\n');
  client.on('error', () => {});
  const [, host = '', port] = /^\[?(.*?)\]?:(\d+)$/.exec(url) ?? [];
  const family = net.isIP(host);
  const isLoopback = family ? loopback.check(host, 'ipv' + family) : /^localhost\.?$/i.test(host);
  if (!isLoopback || port > 65535) return refuse('403 startCluster dials only loopback');

  const server = net.connect({ host, port, lookup, autoSelectFamily: true, allowHalfOpen: true, noDelay: true });
  const fail = ({ code }) => refuse('502 ' + (code === 'ECONNREFUSED' ? 'connection refused' : code));
  client.on('close', () => server.destroy());
  server.on('error', fail).on('connect', () => {
    server.off('error', fail).on('error', () => client.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(server).pipe(client);
  });
}).listen('${SOCKET}');
`;

/** Writes the configuration that sends the API server to the proxy, and gives the flag for it. */
export async function writeEgressConfiguration(folder: string): Promise<string> {
  const path = join(folder, 'egress.json');
  const connection = { proxyProtocol: 'HTTPConnect', transport: { uds: { udsName: SOCKET } } };
  // "controlplane" is for webhooks by URL, and "cluster" for Services, pods and nodes.
  const egressSelections = ['controlplane', 'cluster'].map((name) => ({ name, connection }));
  const configuration = {
    apiVersion: 'apiserver.k8s.io/v1beta1',
    kind: 'EgressSelectorConfiguration',
    egressSelections,
  };
  await writeFile(path, JSON.stringify(configuration));
  return `--egress-selector-config-file=${path}`;
}
