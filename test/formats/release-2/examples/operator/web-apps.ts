// Each WebApp gets a password, a Deployment, perhaps a Service, and an entry in a directory that is outside the cluster.
import { randomBytes } from 'node:crypto';
import type { WebApp } from '@example/example-com-web-app';
import type { Context, ControlOptions } from '@perkind/core/controller';
import { Deployment } from '@perkind/deployment';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';

/** Stands for DNS, or a database: whatever no owner reference can clean up. Both calls may be repeated. */
export interface Directory {
  register(id: string, address: string): Promise<void>;
  unregister(id: string): Promise<void>;
}

const LABEL = 'example.com/web-app';

async function ensurePassword(name: string, context: Context<WebApp>): Promise<void> {
  const stored = await context.get(Secret, { name });
  const password = stored?.data?.password ?? btoa(randomBytes(18).toString('base64url'));
  await context.ensure(Secret, { metadata: { name, labels: { [LABEL]: name } }, data: { password } });
}

export const webApps = (directory: Directory): ControlOptions<WebApp> => ({
  // With the selector, nobody else's Secrets are held in memory.
  owns: [Deployment, Service, { kind: Secret, labelSelector: LABEL }],
  concurrency: 8,
  finalizer: { name: 'example.com/directory', cleanUp: ({ metadata }) => directory.unregister(metadata.uid) },

  async reconcile({ metadata: { name, namespace, uid }, spec: { image, replicas, port } }, context) {
    const labels = { [LABEL]: name };
    await ensurePassword(name, context);
    const containers = [{ name: 'web', image, envFrom: [{ secretRef: { name } }] }];
    const { object, changed } = await context.ensure(Deployment, {
      metadata: { name },
      spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    });
    if (port) await context.ensure(Service, { metadata: { name }, spec: { selector: labels, ports: [{ port }] } });
    await context.prune();
    await directory.register(uid, `${name}.${namespace}`);

    const { availableReplicas = 0, updatedReplicas = 0, observedGeneration } = object.status ?? {};
    const isCurrent = observedGeneration === object.metadata.generation && updatedReplicas === replicas;
    const isReady = isCurrent && availableReplicas === replicas;
    const message = `${availableReplicas} of ${replicas} replicas are available`;
    await context.setStatus({
      conditions: [
        { type: 'Ready', status: isReady ? 'True' : 'False', reason: isReady ? 'Available' : 'RollingOut', message },
      ],
    });
    if (changed) context.event('Normal', 'Deployed', `Rolling out ${image}`);
  },
});
