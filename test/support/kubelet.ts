import { once } from 'node:events';
import { createServer } from 'node:https';
import { WebSocketServer } from 'ws';
import { makeCertificate } from './certificates.ts';
import { podSpec } from './objects.ts';

function answerInCapitals(socket) {
  // Each frame starts with its channel, and each channel with the port.
  for (const channel of [0, 1]) socket.send(Buffer.from([channel, 80, 0]));
  socket.on('message', (frame) => socket.send(Buffer.from(`${frame}`.toUpperCase())));
}

/** A pod on a node whose kubelet is played here. By default, its forwarded port answers in capitals. */
export async function startKubelet(t, folder, pod, onStream = answerInCapitals) {
  const server = createServer(makeCertificate(folder, 'kubelet'));
  new WebSocketServer({ server, handleProtocols: () => 'v4.channel.k8s.io' }).on('connection', onStream);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const status = {
    addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
    daemonEndpoints: { kubeletEndpoint: { Port: server.address().port } },
  };
  t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name: pod }, status });
  t.kubectl(['create', '-f', '-'], {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: pod },
    spec: podSpec({ nodeName: pod }),
  });
  return { [Symbol.dispose]: () => server.close().closeAllConnections() };
}
