import { X509Certificate } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { serveWebhooks } from '../../../packages/core/src/extensions/operator/webhooks/server.ts';
import { useSharedCluster } from '../../support/cluster.ts';
import { useCertificates } from './certificates.ts';

const harness = useSharedCluster();
const setUp = useCertificates(harness);

/** A replica's server, which notes the paths that were asked for under each certificate. */
async function startServer() {
  const periods = [];
  const route = (path, review, answer) => ({
    path,
    review,
    answer: (request) => (periods.at(-1).paths.add(path), answer(request)),
  });
  const routes = [
    route('/mutate', 'AdmissionReview', () => ({ allowed: true })),
    route('/validate', 'AdmissionReview', () => ({ allowed: true })),
    route('/convert', 'ConversionReview', ({ objects, desiredAPIVersion }) => ({
      result: { status: 'Success' },
      convertedObjects: objects.map((object) => ({ ...object, apiVersion: desiredAPIVersion })),
    })),
  ];
  const server = await serveWebhooks({ host: '127.0.0.1', port: 0, routes, log() {} });
  onTestFinished(() => server.close());
  function onKeyPair(pair) {
    server.setKeyPair(pair);
    periods.push({ issuer: new X509Certificate(pair.cert).issuer, paths: new Set() });
  }
  return { port: server.port, periods, onKeyPair };
}

/** As a Service. No connection is kept, so each request has a handshake, which an untrusted certificate would fail. */
async function startBalancer(ports) {
  const closeAfterAnswer = ({ response }) => response.setHeader('connection', 'close');
  subscribe('http.server.request.start', closeAfterAnswer);
  const balancer = createServer({ noDelay: true }, (client) => {
    const port = ports[Math.floor(Math.random() * ports.length)];
    pipeline(client, connect({ host: '127.0.0.1', port, noDelay: true }), client, () => {});
  });
  await once(balancer.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    balancer.close();
    unsubscribe('http.server.request.start', closeAfterAnswer);
  });
  return `https://127.0.0.1:${balancer.address().port}`;
}

test('two replicas go through two renewals, each with a new authority, and no request fails', async () => {
  const servers = await Promise.all([startServer(), startServer()]);
  const url = await startBalancer(servers.map(({ port }) => port));
  // Each step of a renewal has a third of this to spare.
  const hooks = await setUp({ url, options: { lifetime: 15_000 } });
  const replicas = await Promise.all(servers.map(({ onKeyPair }) => hooks.start({ onKeyPair })));

  const client = await harness.connect({ retries: 0 });
  const widgets = `/apis/${hooks.group}/v1/namespaces/${harness.namespace}/widgets`;
  const body = { apiVersion: `${hooks.group}/v1`, kind: 'Widget', metadata: { generateName: 'w-' } };
  const create = () => client.request(widgets, { method: 'POST', body, query: { dryRun: 'All' } });
  // The API server learns of the very first authority a moment after the start.
  await expect.poll(create).toBeDefined();

  const hasBeenUsed = ({ paths }) => paths.size === 3;
  const isOver = () => servers.every(({ periods }) => periods.slice(2).some(hasBeenUsed));
  while (!isOver()) await create();

  const [one, other] = servers.map(({ periods }) => periods.slice(0, 3).map(({ issuer }) => issuer));
  expect(new Set(one).size).toBe(3);
  expect(other).toEqual(one);
  expect(replicas.flatMap(({ problems }) => problems())).toEqual([]);
});
