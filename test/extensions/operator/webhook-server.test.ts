import { ConfigMap } from '@perkind/config-map';
import { admission } from '@perkind/core/operator';
import { once } from 'node:events';
import { Agent, request } from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { admissionRoutes } from '../../../packages/core/src/extensions/operator/admission/routes.ts';
import { serveWebhooks } from '../../../packages/core/src/extensions/operator/webhooks/server.ts';
import { issueCertificate } from '../../support/certificates.ts';
import { useFolders } from '../../support/files.ts';
import { configMap } from '../../support/objects.ts';

const folder = useFolders()();
const signer = issueCertificate(folder, 'authority');
const [first, second] = ['first', 'second'].map((name) =>
  issueCertificate(folder, name, { signer, names: 'IP:127.0.0.1' }),
);

const reviewOf = (object, version = 'v1') =>
  JSON.stringify({
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    request: { uid: 'the-uid', kind: { group: '', version, kind: 'ConfigMap' }, operation: 'CREATE', object },
  });
const REVIEW = reviewOf(configMap('one'));

async function start(mutate = () => {}, { hasKeyPair = true } = {}) {
  const logged = [];
  const routes = admissionRoutes([admission(ConfigMap, { mutate })], { namespace: 'home', ownKinds: [] });
  const server = await serveWebhooks({ host: '127.0.0.1', port: 0, routes, log: (entry) => logged.push(entry) });
  if (hasKeyPair) server.setKeyPair(first);
  const agent = new Agent({ keepAlive: true, ca: signer.cert, maxCachedSessions: 0 });
  onTestFinished(() => (agent.destroy(), server.close()));

  const open = (options) =>
    request({
      host: '127.0.0.1',
      port: server.port,
      path: `${routes[0].path}?timeout=7s`,
      method: 'POST',
      agent,
      ...options,
    });
  async function answerTo(sent) {
    const [response] = await once(sent, 'response');
    const { subject } = response.socket.getPeerCertificate();
    return {
      status: response.statusCode,
      headers: response.headers,
      servedBy: subject?.CN,
      body: await text(response),
    };
  }
  return { server, logged, open, answerTo, post: (body = REVIEW, options = {}) => answerTo(open(options).end(body)) };
}

test('an object that mutate leaves as it was gets no patch', async () => {
  const { post } = await start((object) => void (object.data = { ...object.data, absent: undefined }));
  const { body, headers } = await post();
  expect(JSON.parse(body)).toEqual({
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    response: { uid: 'the-uid', allowed: true, warnings: [] },
  });
  // The API server drops an unused connection after 90 s, and must be the first to do so.
  expect(Number(/timeout=(\d+)/.exec(headers['keep-alive'])[1])).toBeGreaterThan(90);
});

test('a change to a long list is one step of the patch', async () => {
  const finalizers = Array.from({ length: 50_000 }, (_, index) => `example.com/${index}`);
  const { post } = await start(({ metadata }) => void metadata.finalizers.reverse());
  const { response } = JSON.parse((await post(reviewOf(configMap('one', {}, { finalizers })))).body);
  expect(JSON.parse(atob(response.patch))).toEqual([
    { op: 'replace', path: '/metadata/finalizers', value: finalizers.toReversed() },
  ]);
});

test('what is no review is refused, and neither quoted nor logged more than once', async () => {
  const { post, logged } = await start();
  const answers = [
    await post('{"data": hunter2}'),
    await post(''),
    await post('null'),
    await post(REVIEW.replace('AdmissionReview', 'hunter2')),
    await post(REVIEW.replace('"uid"', '"hunter2"')),
    await post(REVIEW, { path: '/hunter2' }),
    await post('', { method: 'GET' }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400, 404, 405]);
  expect(JSON.stringify(answers)).not.toContain('hunter2');
  expect(logged).toEqual([{ level: 'warn', message: 'Refused a request to the webhook server: the body is not JSON' }]);
});

test('a review of something else, or of an object nested beyond reason, is denied', async () => {
  const { post } = await start();
  const deep = REVIEW.replace('"value"', `${'['.repeat(100_000)}${']'.repeat(100_000)}`);
  const deepUpdate = deep
    .replace('"CREATE","object":', '"UPDATE","object":')
    .replace(/"object":(.*)\}\}$/, '"object":$1,"oldObject":$1}}');
  for (const review of [reviewOf(configMap('one'), 'v2'), reviewOf(null), deep, deepUpdate])
    expect(JSON.parse((await post(review)).body).response).toMatchObject({ uid: 'the-uid', allowed: false });
});

test('a body is bounded in size', async () => {
  const { open, answerTo, post } = await start();
  const endless = open();
  endless.write(Buffer.alloc(20 * 2 ** 20 + 1));
  expect(await answerTo(endless)).toMatchObject({ status: 413, body: 'the body is larger than 20 MiB' });
  expect((await post()).status).toBe(200);
});

test('a body is bounded in time, and a client may leave before its end', async () => {
  const { open, answerTo, post, logged } = await start();
  async function begin() {
    const sent = open({ headers: { expect: '100-continue' } });
    await once(sent, 'continue');
    sent.write('{');
    return sent;
  }
  (await begin()).on('error', () => {}).destroy();
  await expect.poll(() => logged[0]?.message, { interval: 5 }).toContain('the connection ended before the body did');

  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const slow = await begin();
  vi.advanceTimersByTime(30_000).useRealTimers();
  expect((await answerTo(slow)).status).toBe(408);
  expect((await post()).status).toBe(200);
});

test('a failed handshake is logged, but not before the certificate can be trusted, nor a probe of the port', async () => {
  const uptime = vi.spyOn(process, 'uptime').mockReturnValue(0);
  onTestFinished(() => uptime.mockRestore());
  const { server, post, logged } = await start(undefined, { hasKeyPair: false });
  async function connectAndSend(bytes) {
    await once(connect(server.port, '127.0.0.1').end(bytes).resume(), 'close');
    await post();
  }
  uptime.mockReturnValue(100);
  await expect(post()).rejects.toThrow('handshake failure');
  server.setKeyPair(first);
  await connectAndSend('GET / HTTP/1.1\r\n\r\n');
  uptime.mockReturnValue(105);
  server.setKeyPair(second);
  await connectAndSend('');
  expect(logged).toEqual([]);
  await connectAndSend('GET / HTTP/1.1\r\n\r\n');
  expect(logged).toEqual([{ level: 'warn', message: expect.stringContaining('TLS handshake') }]);
});

test('a new key pair serves new connections and keeps the open ones, and a bad one changes nothing', async () => {
  const { server, post } = await start();
  const afresh = () => post(REVIEW, { agent: false, ca: signer.cert });
  await post();
  server.setKeyPair(second);
  expect(() => server.setKeyPair({ cert: first.cert, key: second.key })).toThrow();
  expect(await post()).toMatchObject({ status: 200, servedBy: 'first' });
  expect(await afresh()).toMatchObject({ status: 200, servedBy: 'second' });
});

test('close answers the request under way, and one that comes on an open connection', async () => {
  const [entered, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const { server, post } = await start(({ metadata }) =>
    metadata.name === 'slow' ? (entered.resolve(), released.promise) : undefined,
  );
  const slow = post(reviewOf(configMap('slow')));
  await entered.promise;
  await post();
  const silent = connect(server.port, '127.0.0.1');
  await once(silent, 'connect');
  silent.on('error', () => {}).resume();

  const closed = server.close();
  expect(await post()).toMatchObject({ status: 200, headers: { connection: 'close' } });
  await expect(post()).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  released.resolve();
  expect((await slow).status).toBe(200);
  await closed;
  await expect.poll(() => silent.closed, { interval: 5 }).toBe(true);
});

test('a port that is taken is a clear error', async () => {
  const { server } = await start();
  await expect(serveWebhooks({ host: '127.0.0.1', port: server.port, routes: [], log() {} })).rejects.toThrow(
    `The webhook server cannot listen on port ${server.port}: listen EADDRINUSE`,
  );
});
