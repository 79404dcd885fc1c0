import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { heapMegabytes } from './heap.mjs';

// A webhook server, in a process of its own. It tells its parent where it listens, and then what it has used.
const [contender, folder] = process.argv.slice(2);

/** The floor: it parses the review, and allows it. */
async function bare() {
  const [cert, key] = ['crt', 'key'].map((extension) => readFileSync(`${folder}/apiserver.${extension}`, 'utf8'));
  const server = createServer({ cert, key, keepAliveTimeout: 0 }, (request, response) => {
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const { apiVersion, kind, request: asked } = JSON.parse(Buffer.concat(chunks).toString());
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ apiVersion, kind, response: { uid: asked.uid, allowed: true } }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { ca: cert, urls: ['mutate', 'validate'].map((path) => `https://127.0.0.1:${server.address().port}/${path}`) };
}

async function perkind() {
  const { connect } = await import('@perkind/core');
  const { admission, operator } = await import('@perkind/core/operator');
  const { Deployment } = await import('@perkind/deployment');
  const { MutatingWebhookConfiguration } = await import('@perkind/mutating-webhook-configuration');
  const { ValidatingWebhookConfiguration } = await import('@perkind/validating-webhook-configuration');
  const policy = admission(Deployment, {
    mutate({ metadata, spec }, { user }) {
      (metadata.annotations ??= {})['example.com/changed-by'] = user.username;
      for (const container of spec.template.spec.containers) (container.resources.limits ??= {}).memory ??= '256Mi';
    },
    validate({ metadata, spec }, { old, deny, warn }) {
      if (old && metadata.labels.team !== old.metadata.labels.team) deny('metadata.labels.team', 'must stay');
      if (spec.replicas < 2) warn('one replica is not highly available');
      for (const [index, { image }] of spec.template.spec.containers.entries())
        if (image.endsWith(':latest')) deny(`spec.template.spec.containers[${index}].image`, 'must have a version');
    },
  });

  const cluster = await connect({ namespace: 'default' });
  const local = { install: (objects) => cluster.ensureAll(objects), confirm: async () => {} };
  await operator({ name: 'policy', webhooks: [policy] }).start(cluster, { local });
  const clients = [];
  for (const kind of [MutatingWebhookConfiguration, ValidatingWebhookConfiguration])
    clients.push((await cluster.api(kind).get({ name: 'policy' })).webhooks[0].clientConfig);
  return { ca: Buffer.from(clients[0].caBundle, 'base64').toString(), urls: clients.map(({ url }) => url) };
}

process.send(await { bare, perkind }[contender]());
process.on('disconnect', () => process.exit());
process.on('message', (question) => {
  const { user, system } = process.cpuUsage();
  process.send(
    question === 'cpu' ? user + system : [heapMegabytes(), (process.memoryUsage.rss() / 2 ** 20).toFixed(0)],
  );
});
