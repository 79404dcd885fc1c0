import { describe } from 'vitest';
import { IMAGE } from './start-node.ts';

const reason = process.env.PERKIND_NODE_FOLDER ? undefined : (process.env.PERKIND_NO_NODE ?? 'not under with-node');

/** A suite that needs the real node. */
export const onNode = (title, body) => describe.skipIf(reason)(reason ? `${title} (${reason})` : title, body);

export const container = (script, more = {}) => ({
  name: 'main',
  image: IMAGE,
  imagePullPolicy: 'Never',
  ...(script && { command: ['sh', '-c', script] }),
  ...more,
});

export const running = (containers = container(), more = {}) => ({
  terminationGracePeriodSeconds: 1,
  containers: [containers].flat(),
  ...more,
});

export const pod = (name, spec = running(), metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, ...metadata },
  spec,
});

export const workload = (kind, name, spec = running(), more = {}) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: { selector: { matchLabels: { app: name } }, template: { metadata: { labels: { app: name } }, spec }, ...more },
});

export const put = (t, ...objects) => t.cluster.ensureAll(objects, { wait: { timeout: 90_000 } });

export const podsOf = (t, app) =>
  t.stored('pods', '-l', `app=${app}`)?.items.filter(({ metadata }) => !metadata.deletionTimestamp) ?? [];
