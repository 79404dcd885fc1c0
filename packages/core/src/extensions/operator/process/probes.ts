import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Monitor } from '../../../controller.ts';
import { ConfigError } from '../../../util/errors.ts';
import { errorMessage } from '../../../util/text.ts';
import type { Address } from './address.ts';

/** Serves the monitor until the process ends, but with the operator's own readiness. Gives the port. */
export async function serveProbes({ host, port }: Address, monitor: Monitor, isReady: () => boolean): Promise<number> {
  const server = process.getBuiltinModule('node:http').createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/readyz') return monitor.handler(request, response);
    if (isReady()) response.end('ok\n');
    else response.writeHead(503).end('not ready\n');
  });
  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    throw new ConfigError(
      `The probes and metrics cannot be served on port ${port}: ${errorMessage(cause)}. Set PERKIND_MONITOR_ADDRESS to another`,
      { cause },
    );
  });
  return (server.address() as AddressInfo).port;
}
