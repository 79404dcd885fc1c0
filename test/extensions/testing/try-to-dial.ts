// Gives a cluster every kind of object that names an address, and prints what arrived where. loopback.test.ts runs it in a
// network namespace of its own, where each address leads to the listeners below.
import { execFile, execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpsServer, get } from 'node:https';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { json, text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startCluster } from '../../../packages/core/src/testing.ts';
import { issueCertificate } from '../../support/certificates.ts';

if (Object.keys(networkInterfaces()).length) throw new Error('This runs only in a new network namespace');
execFileSync('ip', ['link', 'set', 'lo', 'up']);
execFileSync('ip', ['route', 'add', 'local', 'default', 'dev', 'lo']);

const [version, folder, ...apiServerFlags] = process.argv.slice(2);
// With this flag the server dials a Service's pods, and knows no ExternalName.
const routesToPods = apiServerFlags.includes('--enable-aggregator-routing');
const PORT = 8443;
const arrived = new Set();

const beyond = createServer((socket) => {
  if (!socket.localAddress.startsWith('127.')) arrived.add(socket.localAddress);
  socket.destroy();
});
await once(beyond.listen(PORT, '0.0.0.0'), 'listening');
const nameServer = createSocket('udp4', (query) => arrived.add(/[a-z-]{4,}/.exec(query.subarray(12))?.[0]));
await once(nameServer.bind(53), 'listening');
await once(connect(PORT, '198.18.9.9'), 'close');
const hearsOthers = arrived.delete('198.18.9.9');

const names = 'IP:127.0.0.1,DNS:localhost,DNS:near.default.svc';
const { cert, key } = issueCertificate(folder, 'webhook', { names });
const near = createHttpsServer({ cert, key }, async (request, response) => {
  const { request: asked, ...review } = await json(request);
  const convertedObjects = asked.objects?.map((object) => ({ ...object, apiVersion: asked.desiredAPIVersion }));
  const answer = convertedObjects
    ? { convertedObjects, result: { status: 'Success' } }
    : { allowed: false, status: { message: 'heard on loopback' } };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ ...review, response: { uid: asked.uid, ...answer } }));
});
await once(near.listen(0, '127.0.0.1'), 'listening');
const nearPort = near.address().port;

const { cluster, kubectl, kubeconfig, stop } = await startCluster({ version, pods: 'simulated', apiServerFlags });
const put = (apiVersion, kind, name, rest, options) =>
  cluster.ensureAll([{ apiVersion, kind, metadata: { name, labels: { name } }, ...rest }], options);
const outcomeOf = (promise) => promise.then(() => 'done', String);
const send = (path, options) =>
  outcomeOf(cluster.request(path, { retries: 0, signal: AbortSignal.timeout(5000), ...options }));
const ask = (...args) => outcomeOf(promisify(execFile)(kubectl, [`--kubeconfig=${kubeconfig}`, ...args]));
const service = (name, port = PORT) => ({ service: { namespace: 'default', name, port } });
const caBundle = cert.toString('base64');
const containers = [{ name: 'main', image: 'example.test/web:1' }];

await put('v1', 'Pod', 'pod', { spec: { containers } }, { wait: true });
await put('v1', 'Service', 'pods', { spec: { selector: { name: 'pod' }, ports: [{ port: PORT }] } });
await put('v1', 'Service', 'alias', { spec: { type: 'ExternalName', externalName: 'external-name.test' } });
await put('v1', 'Service', 'near', { spec: { type: 'ExternalName', externalName: 'localhost' } });
await cluster
  .api(await cluster.discover({ apiVersion: 'v1', kind: 'Endpoints' }))
  .waitFor({ name: 'pods' }, { predicate: ({ subsets }) => subsets?.[0].addresses });

async function admit(name, clientConfig) {
  const webhook = {
    name: `${name}.example.test`,
    clientConfig: { ...clientConfig, caBundle },
    objectSelector: { matchLabels: { name } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['CREATE'] }],
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
    timeoutSeconds: 3,
  };
  await put('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', name, { webhooks: [webhook] });
  const body = { metadata: { name, labels: { name } } };
  // The server takes a moment to see a new webhook.
  for (; ; await setTimeout(50)) {
    const outcome = await send('/api/v1/namespaces/default/configmaps?dryRun=All', { method: 'POST', body });
    if (outcome !== 'done') return outcome;
  }
}

async function convert(name, clientConfig) {
  const [group, schema] = [`${name}.example.test`, { openAPIV3Schema: { type: 'object' } }];
  const webhook = { clientConfig: { ...clientConfig, caBundle }, conversionReviewVersions: ['v1'] };
  const spec = {
    group,
    scope: 'Cluster',
    names: { kind: 'Thing', plural: 'things' },
    versions: ['v1', 'v2'].map((name) => ({ name, served: true, storage: name === 'v1', schema })),
    conversion: { strategy: 'Webhook', webhook },
  };
  await put('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `things.${group}`, { spec }, { wait: true });
  const body = { apiVersion: `${group}/v2`, kind: 'Thing', metadata: { name } };
  return send(`/apis/${group}/v2/things`, { method: 'POST', body });
}

async function aggregate(name) {
  const group = `${name}.aggregated.test`;
  const priorities = { groupPriorityMinimum: 1, versionPriority: 1 };
  const spec = { group, version: 'v1', insecureSkipTLSVerify: true, ...priorities, ...service(name) };
  const predicate = ({ status }) => status?.conditions?.[0].reason === 'FailedDiscoveryCheck';
  await put('apiregistration.k8s.io/v1', 'APIService', `v1.${group}`, { spec }, { wait: { predicate } });
  return (await cluster.request(`/apis/apiregistration.k8s.io/v1/apiservices/v1.${group}`)).status.conditions[0]
    .message;
}

/** The server dials for an upgraded connection by other code than for a plain request. */
async function upgrade(path) {
  const { clusters, users } = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  const ca = readFileSync(clusters[0].cluster['certificate-authority']);
  const headers = { authorization: `Bearer ${users[0].user.token}`, connection: 'Upgrade', upgrade: 'websocket' };
  const [response] = await once(get(`${cluster.server}${path}`, { ca, headers }), 'response');
  return text(response);
}

async function reachNode(name, address) {
  const status = {
    addresses: [{ type: 'InternalIP', address }],
    daemonEndpoints: { kubeletEndpoint: { Port: PORT } },
  };
  await send('/api/v1/nodes', { method: 'POST', body: { metadata: { name }, status } });
  await put('v1', 'Pod', name, { spec: { containers, nodeName: name } });
  return Promise.all([ask('logs', name), ask('exec', name, '--', 'true'), ask('attach', name)]);
}

/** Up to 1.25, the controller manager has a client for this storage built in. */
async function provision() {
  const parameters = { resturl: `http://198.18.3.1:${PORT}` };
  await put('storage.k8s.io/v1', 'StorageClass', 'far', { provisioner: 'kubernetes.io/glusterfs', parameters });
  const resources = { requests: { storage: '1Gi' } };
  const spec = { storageClassName: 'far', accessModes: ['ReadWriteOnce'], resources };
  await put('v1', 'PersistentVolumeClaim', 'far', { spec });
  const events = '/api/v1/namespaces/default/events?fieldSelector=reason=ProvisioningFailed';
  while (!(await cluster.request(events)).items.length) await setTimeout(100);
}

const all = async (attempts) =>
  Object.fromEntries(await Promise.all(Object.entries(attempts).map(async ([name, one]) => [name, await one])));

const onLoopback = await all({
  address: admit('near-address', { url: `https://127.0.0.1:${nearPort}` }),
  localhost: admit('near-name', { url: `https://localhost:${nearPort}` }),
  ...(!routesToPods && { service: admit('near-service', service('near', nearPort)) }),
  conversion: convert('near', { url: `https://127.0.0.1:${nearPort}` }),
});
const refused = await all({
  webhookAddress: admit('address', { url: `https://198.18.1.1:${PORT}` }),
  webhookName: admit('name', { url: `https://webhook-name.test:${PORT}` }),
  webhookLookalike: admit('lookalike', { url: `https://127.0.0.1.lookalike.test:${PORT}` }),
  webhookService: admit('service', service(routesToPods ? 'pods' : 'alias')),
  upgrade: upgrade(`/api/v1/namespaces/default/pods/pod:${PORT}/proxy/`),
  conversion: convert('far', { url: `https://198.18.1.2:${PORT}` }),
  podProxy: send(`/api/v1/namespaces/default/pods/pod:${PORT}/proxy/`),
  serviceProxy: send(`/api/v1/namespaces/default/services/pods:${PORT}/proxy/`),
  nodeAddress: reachNode('address', '198.18.2.1'),
  nodeName: reachNode('name', 'node-name.test'),
});
refused.nodeProxy = await send('/api/v1/nodes/address/proxy/');
if (version === '1.21') await provision();
// Last, as discovery is incomplete from here on.
refused.aggregated = await aggregate(routesToPods ? 'pods' : 'alias');

await stop();
console.log(JSON.stringify({ hearsOthers, arrived: [...arrived].sort(), onLoopback, refused }));
process.exit();
