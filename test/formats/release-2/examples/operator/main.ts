// Usage: node examples/operator/main.ts --directory FOLDER [--listen HOST:PORT] [--lease-seconds N]
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { WebApp } from '@example/example-com-web-app';
import { connect } from '@perkind/core';
import { control, createMonitor, lead, type Log } from '@perkind/core/controller';
import { folderDirectory } from './folder-directory.ts';
import { webApps } from './web-apps.ts';

const { values } = parseArgs({
  options: {
    directory: { type: 'string', default: '.' },
    listen: { type: 'string', default: '127.0.0.1:8080' },
    'lease-seconds': { type: 'string', default: '15' },
  },
});
const log: Log = ({ error, ...entry }) => console.log(JSON.stringify({ ...entry, error: error && String(error) }));
const stop = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());

const monitor = await createMonitor({ metrics: true });
const [host, port] = values.listen.split(':');
const server = createServer(monitor.handler).listen(Number(port), host);
const cluster = await connect();
const election = { name: 'web-app', leaseDuration: Number(values['lease-seconds']) * 1000, signal: stop.signal };
try {
  await lead(cluster, { ...election, log, monitor }, (signal) =>
    control(cluster, WebApp, { ...webApps(folderDirectory(values.directory)), signal, log, monitor }),
  );
} finally {
  server.close();
}
