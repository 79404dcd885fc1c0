// What kube-proxy would do for the two Services that an operator needs. Only for the private network of ./with-node.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const KUBERNETES_SERVICE = '10.96.0.1';

/** A pod could not reach the usual range, which is loopback. The API server calls a webhook at a ready pod's own address. */
export const SERVICE_FLAGS = ['--service-cluster-ip-range=10.96.0.0/16', '--enable-aggregator-routing'];

/** Lets pods reach the API server at the address of its Service. */
export async function routeToApiServer(server: string): Promise<void> {
  execFileSync('ip', ['address', 'add', `${KUBERNETES_SERVICE}/32`, 'dev', 'node0']);
  const { hostname: host, port } = new URL(server);
  const relay = createServer({ noDelay: true }, (pod) => {
    pipeline(pod.unref(), connect({ host, port: Number(port), noDelay: true }).unref(), pod, () => {});
  });
  await once(relay.listen(443, KUBERNETES_SERVICE).unref(), 'listening');
}
