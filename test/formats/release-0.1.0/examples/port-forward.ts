// Forwards a local port to a pod, with client-node's PortForward on perkind's connection. Exec and Cp work the same way.
// Usage: node examples/port-forward.ts POD PORT
import { createServer } from 'node:net';
import { PortForward } from '@kubernetes/client-node';
import { connect } from '@perkind/core';
import { toKubeConfig } from '@perkind/core/client-node';

const [pod = '', port] = process.argv.slice(2);
const cluster = await connect();
const forward = new PortForward(toKubeConfig(cluster));

const server = createServer((socket) => {
  forward.portForward(cluster.namespace, pod, [Number(port)], socket, null, socket).catch(() => socket.destroy());
});
server.listen(0, '127.0.0.1', () => console.log(JSON.stringify(server.address())));
