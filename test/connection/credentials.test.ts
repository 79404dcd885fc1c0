import { createSign, createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:https';
import { connect as connectSocket, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { KubeConfig } from '@kubernetes/client-node';
import { ConfigError, ConnectionError, UnauthorizedError } from '@perkind/core';
import { SelfSubjectReview } from '@perkind/self-subject-review';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { kubeconfigOf } from '../support/control-plane.ts';
import { makeCertificate } from '../support/certificates.ts';
import { rejectionOf, useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';

const folderWith = useFolders();
const keys = folderWith();
const client = makeCertificate(keys, 'certified');
const issuerKeys = makeCertificate(keys, 'issuer');

const listening = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server.address().port);
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function idToken(lifetime) {
  const signed = `${base64url({ alg: 'RS256' })}.${base64url({ iss: issuerUrl, aud: 'cli', sub: 'sso-user', exp: Math.floor(Date.now() / 1000) + lifetime })}`;
  return `${signed}.${createSign('RSA-SHA256').update(signed).sign(issuerKeys.key, 'base64url')}`;
}

const issuer = createServer(issuerKeys, async (request, response) => {
  const isGranted = new URLSearchParams(await text(request)).get('refresh_token') === 'first-refresh';
  const answers = {
    '/.well-known/openid-configuration': {
      issuer: issuerUrl,
      jwks_uri: `${issuerUrl}/keys`,
      token_endpoint: `${issuerUrl}/token`,
    },
    '/keys': { keys: [{ ...createPublicKey(issuerKeys.key).export({ format: 'jwk' }), alg: 'RS256', use: 'sig' }] },
    '/token': isGranted && { id_token: idToken(600), refresh_token: 'second-refresh' },
  };
  response
    .writeHead(answers[request.url] ? 200 : 400, { 'Content-Type': 'application/json' })
    .end(JSON.stringify(answers[request.url]));
});
const issuerUrl = `https://127.0.0.1:${await listening(issuer)}`;
afterAll(() => void issuer.close());

const t = useOwnCluster({
  controllers: false,
  apiServerFlags: [
    `--client-ca-file=${client.certFile}`,
    ...[
      `--oidc-issuer-url=${issuerUrl}`,
      '--oidc-client-id=cli',
      '--oidc-username-prefix=-',
      `--oidc-ca-file=${issuerKeys.certFile}`,
    ],
  ],
});

const ACCOUNT = `system:serviceaccount:${t.namespace}:default`;
const accountToken = () => t.kubectl(['create', 'token', 'default']).trim();
const userOf = async (cluster) => (await cluster.api(SelfSubjectReview).create({})).status.userInfo;
const configOf = (user, cluster = {}) =>
  kubeconfigOf({ server: t.access.server, 'certificate-authority': t.access.certificateAuthority, ...cluster }, user);
const whoIs = async (user, cluster) => userOf(await t.connect({ kubeconfig: configOf(user, cluster), retries: 0 }));

test('a client certificate, as files or inline', async () => {
  const inline = {
    'client-certificate-data': client.cert.toString('base64'),
    'client-key-data': client.key.toString('base64'),
  };
  for (const user of [{ 'client-certificate': client.certFile, 'client-key': client.keyFile }, inline])
    expect((await whoIs(user)).username).toBe('certified');
});

test('a token file is read again when its token is refused', async () => {
  const tokenFile = join(folderWith({ token: 'expired\n' }), 'token');
  const cluster = await t.connect({ kubeconfig: configOf({ tokenFile }) });
  await expect(userOf(cluster)).rejects.toThrow(UnauthorizedError);
  writeFileSync(tokenFile, `${accountToken()}\n`);
  expect((await userOf(cluster)).username).toBe(ACCOUNT);
});

test('impersonation carries groups and a uid', async () => {
  const user = await whoIs({ token: t.access.token, as: 'zoë', 'as-uid': '7', 'as-groups': ['one', 'two'] });
  expect(user).toMatchObject({ username: 'zoë', uid: '7', groups: ['one', 'two', 'system:authenticated'] });
});

test("a caller's own KubeConfig", async () => {
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(t.access.kubeconfig);
  expect((await userOf(await t.connect({ kubeconfig }))).username).toBe('admin');
});

test('TLS is verified unless switched off by name', async () => {
  const user = { token: t.access.token };
  await expect(whoIs(user, { 'certificate-authority': undefined })).rejects.toThrow(ConnectionError);
  await expect(whoIs(user, { 'tls-server-name': 'other.invalid' })).rejects.toThrow('tls-server-name');
  expect((await whoIs(user, { 'tls-server-name': 'kubernetes.default' })).username).toBe('admin');
  expect((await whoIs(user, { 'certificate-authority': undefined, 'insecure-skip-tls-verify': true })).username).toBe(
    'admin',
  );
});

test('a token shows in no error, and not in the cluster', async () => {
  const cluster = await t.connect({ token: 'made-up-token' });
  expect(inspect([cluster, await rejectionOf(userOf(cluster))], { depth: null, showHidden: true })).not.toContain(
    'made-up-token',
  );
});

describe('proxy-url', () => {
  let tunnels = 0;
  function tunnel(socket, greeting) {
    tunnels++;
    const upstream = connectSocket(new URL(t.access.server).port, '127.0.0.1', () => socket.write(greeting));
    socket
      .on('error', () => {})
      .pipe(upstream.on('error', () => {}))
      .pipe(socket);
  }
  const servers = {
    http: () => createHttpServer().on('connect', (_, socket) => tunnel(socket, 'HTTP/1.1 200 OK\r\n\r\n')),
    socks5: () =>
      createTcpServer((socket) =>
        socket.once('data', () => {
          socket
            .once('data', () => tunnel(socket, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])))
            .write(Buffer.from([5, 0]));
        }),
      ),
  };

  test.each(Object.keys(servers))('%s', async (scheme) => {
    const server = servers[scheme]();
    onTestFinished(() => void server.close());
    tunnels = 0;
    expect(
      (await whoIs({ token: t.access.token }, { 'proxy-url': `${scheme}://127.0.0.1:${await listening(server)}` }))
        .username,
    ).toBe('admin');
    expect(tunnels).toBe(1);
  });
});

describe('an exec plugin', () => {
  const PLUGIN = `const fs = require('fs');
    fs.appendFileSync(__dirname + '/runs', process.env.KUBERNETES_EXEC_INFO + '\\n');
    const statuses = JSON.parse(process.env.STATUSES);
    const run = fs.readFileSync(__dirname + '/runs', 'utf8').trim().split('\\n').length;
    console.log(JSON.stringify({ kind: 'ExecCredential', status: statuses[run - 1] }));`;
  const apiVersion = 'client.authentication.k8s.io/v1';

  async function withPlugin(statuses) {
    const folder = folderWith({ 'plugin.cjs': PLUGIN });
    const env = [{ name: 'STATUSES', value: JSON.stringify(statuses) }];
    const exec = {
      apiVersion,
      command: process.execPath,
      args: [join(folder, 'plugin.cjs')],
      env,
      provideClusterInfo: true,
    };
    const runs = () =>
      readFileSync(join(folder, 'runs'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    return { cluster: await t.connect({ kubeconfig: configOf({ exec }) }), runs };
  }

  test('runs once for many calls, once more after a 401, and is told of the cluster', async () => {
    const { cluster, runs } = await withPlugin([{ token: 'revoked' }, { token: t.access.token }]);
    const users = await Promise.all(Array.from({ length: 10 }, () => userOf(cluster)));
    expect(new Set(users.map(({ username }) => username))).toEqual(new Set(['admin']));
    await userOf(cluster);
    expect(runs()).toHaveLength(2);
    expect(runs()[0]).toMatchObject({ apiVersion, spec: { cluster: { server: t.access.server } } });
  });

  test('runs again once its credential has expired, and may give a certificate', async () => {
    const certificate = { clientCertificateData: `${client.cert}`, clientKeyData: `${client.key}` };
    const { cluster } = await withPlugin([
      { token: t.access.token, expirationTimestamp: '2020-01-01T00:00:00Z' },
      certificate,
    ]);
    expect([(await userOf(cluster)).username, (await userOf(cluster)).username]).toEqual(['admin', 'certified']);
  });

  test('that is missing gives its install hint', async () => {
    const exec = { apiVersion, command: join(keys, 'none'), installHint: 'Get it from your cloud.' };
    await expect(whoIs({ exec })).rejects.toThrow('is not installed. Get it from your cloud.');
  });
});

test('an expired OIDC token is refreshed and saved', async () => {
  const kubeconfigWith = (refresh) => {
    const config = {
      'idp-issuer-url': issuerUrl,
      'idp-certificate-authority': issuerKeys.certFile,
      'client-id': 'cli',
      'id-token': idToken(-60),
      'refresh-token': refresh,
    };
    return join(folderWith({ config: configOf({ 'auth-provider': { name: 'oidc', config } }) }), 'config');
  };
  // The server fetches the issuer's keys in its own time.
  await expect.poll(() => whoIs({ token: idToken(600) })).toMatchObject({ username: 'sso-user' });
  const kubeconfig = kubeconfigWith('first-refresh');
  expect((await userOf(await t.connect({ kubeconfig }))).username).toBe('sso-user');
  expect(readFileSync(kubeconfig, 'utf8')).toContain('second-refresh');
  await expect(userOf(await t.connect({ kubeconfig: kubeconfigWith('used-up') }))).rejects.toThrow(ConfigError);
});
