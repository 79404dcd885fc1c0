// Deploys an image with its settings, shows what changed, and waits for the rollout.
// Usage: node examples/deploy.ts IMAGE [--replicas N] [--check]
import { parseArgs } from 'node:util';
import { ConfigMap } from '@perkind/config-map';
import { connect, unifiedDiff } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Service } from '@perkind/service';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { replicas: { type: 'string', default: '1' }, check: { type: 'boolean' } },
});
const { check } = values;
const labels = { app: 'web' };
const cluster = await connect({ fieldManager: 'web-deploy' });

// New settings get a new name, so that changing them rolls the pods.
const settings = await cluster
  .api(ConfigMap)
  .ensure({ metadata: { name: 'web' }, data: { LOG_LEVEL: 'info' } }, { appendHash: true, check });

const service = await cluster
  .api(Service)
  .ensure(
    { metadata: { name: 'web' }, spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] } },
    { check },
  );

const envFrom = [{ configMapRef: { name: settings.object.metadata.name } }];
const deployment = await cluster.api(Deployment).ensure(
  {
    metadata: { name: 'web' },
    spec: {
      replicas: Number(values.replicas),
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: positionals[0], envFrom }] } },
    },
  },
  { check, wait: { timeout: 120_000 } },
);

const results = [settings, service, deployment];
for (const result of results) process.stdout.write(await unifiedDiff(result));
console.log(results.some(({ changed }) => changed) ? 'changed' : 'unchanged');
