import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { KubeConfig } from '@kubernetes/client-node';
import { describe, expect, inject, test } from 'vitest';
import { kubeconfigOf } from '../support/control-plane.ts';
import { run } from '../support/processes.ts';
import {
  answer,
  askBoth,
  both,
  folderWith,
  keys,
  kubectl,
  leaf,
  listen,
  open,
  programWith,
  root,
  serveTls,
  writeKubeconfig,
} from './stand-ins.ts';

const bearer = (token) => ({ method: 'GET', authorization: `Bearer ${token}` });

test('a token serves while the token file beside it is missing', async () => {
  const tokenFile = join(folderWith(), 'token');
  const kubeconfig = writeKubeconfig({ server: await serveTls() }, { token: 'inline', tokenFile });
  expect(await askBoth(kubeconfig)).toEqual(both(bearer('inline')));
  writeFileSync(tokenFile, 'from-file\n');
  expect(await askBoth(kubeconfig)).toEqual(both(bearer('from-file')));
});

test('a given token needs no user entry, unless that is named too', async () => {
  const config = kubeconfigOf(
    { server: await serveTls(), 'certificate-authority': root.certFile },
    {},
    { user: 'gone' },
  );
  const kubeconfig = join(folderWith({ config }), 'config');
  expect(await askBoth(kubeconfig, { token: 'given', flags: ['--token=given'] })).toEqual(both(bearer('given')));
  expect((await kubectl(kubeconfig, ['get', '--raw', '/who', '--token=given', '--user=gone'])).code).toBe(1);
  await expect(open(kubeconfig, { token: 'given', user: 'gone' })).rejects.toThrow('no user "gone"');
});

describe('an exec plugin', () => {
  const apiVersion = 'client.authentication.k8s.io/v1';
  const GRANT = `console.log('${JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: 'granted' } })}')`;
  const withPlugin = async (code, user = {}) => {
    const exec = { apiVersion, command: process.execPath, args: ['-e', code], interactiveMode: 'IfAvailable' };
    return writeKubeconfig({ server: await serveTls() }, { exec, ...user });
  };
  /** Code that keeps the plugin running until the test ends its connection. */
  async function holding() {
    const witness = createServer();
    await listen(witness);
    return { witness, hold: `net.connect(${witness.address().port}, '127.0.0.1').resume()` };
  }

  test('shows its prompt on stderr while it waits, without a terminal', async () => {
    const { witness, hold } = await holding();
    const kubeconfig = await withPlugin(`process.stderr.write('{Log in}'); ${hold}.on('close', () => ${GRANT})`);
    const program = `console.log(JSON.stringify(await (await connect({ kubeconfig: ${JSON.stringify(kubeconfig)} })).request('/who')))`;
    for (const start of [
      () => kubectl(kubeconfig, ['get', '--raw', '/who']),
      () => run(process.execPath, programWith(program)),
    ]) {
      const running = start();
      const [[socket]] = await Promise.all([once(witness, 'connection'), once(running.child.stderr, 'readable')]);
      socket.end();
      const { stdout, stderr } = await running;
      expect([JSON.parse(stdout), stderr.trim()]).toEqual([bearer('granted'), '{Log in}']);
    }
  });

  test('gives its stderr to onPluginStderr, and to the error if it fails', async () => {
    let shown = '';
    const kubeconfig = await withPlugin(`process.stderr.write('Session expired'); process.exitCode = 1`);
    const cluster = await open(kubeconfig, { onPluginStderr: (part) => (shown += part) });
    await expect(cluster.request('/who')).rejects.toThrow('failed: Session expired');
    expect(shown).toBe('Session expired\n');
  });

  test('may leave a process behind that holds its stderr', async () => {
    const { hold } = await holding();
    const browser = `child_process.spawn(process.execPath, ['-e', ${JSON.stringify(hold)}], { stdio: ['ignore', 'ignore', 2] }).unref()`;
    const cluster = await open(await withPlugin(`${browser}; ${GRANT}`), { requestTimeout: 600_000 });
    expect(await cluster.request('/who')).toEqual(bearer('granted'));
  });

  test('that stalls is ended by close', async () => {
    const { witness, hold } = await holding();
    const cluster = await open(await withPlugin(hold), { requestTimeout: 600_000 });
    const failed = expect(cluster.request('/who')).rejects.toThrow('has been closed');
    const [socket] = await once(witness, 'connection');
    await Promise.all([cluster.close(), failed, once(socket.resume(), 'close')]);
  });

  test('that stalls heeds requestTimeout at a terminal too', async () => {
    const kubeconfig = JSON.stringify(await withPlugin((await holding()).hold));
    const program = `process.stdin.isTTY = true;
      await (await connect({ kubeconfig: ${kubeconfig}, requestTimeout: 100 })).request('/who')`;
    expect((await run(process.execPath, programWith(program))).stderr).toContain('did not answer in time (0.1 s)');
  });

  test("that stalls heeds requestTimeout in a caller's KubeConfig", async () => {
    const config = new KubeConfig();
    config.loadFromFile(await withPlugin((await holding()).hold));
    await expect((await open(config, { requestTimeout: 100 })).request('/who')).rejects.toThrow('within 0.1 s');
  });

  test('is not run beside a client certificate', async () => {
    const certificate = { 'client-certificate': leaf.certFile, 'client-key': leaf.keyFile };
    expect(await askBoth(await withPlugin(GRANT, certificate))).toEqual(both({ method: 'GET', certificate: 'leaf' }));
  });
});

test.each(['header', 'body'])('an OIDC issuer may want the client in the %s', async (place) => {
  const idToken = `e30.${Buffer.from('{"exp":9999999999}').toString('base64url')}.x`;
  const issuer = await serveTls(async (request, response) => {
    if (request.method === 'GET') return answer(response, { token_endpoint: `${issuer}/token` });
    const secret = new URLSearchParams(await text(request)).get('client_secret');
    const { authorization } = request.headers;
    const isKnown =
      place === 'header'
        ? authorization === `Basic ${btoa('cli:a%3Ab')}` && !secret
        : secret === 'a:b' && !authorization;
    if (!isKnown) return answer(response, { error: 'invalid_client' }, 401);
    answer(response, { access_token: 'unused', id_token: idToken });
  });
  const config = {
    'idp-issuer-url': issuer,
    'idp-certificate-authority': root.certFile,
    'client-id': 'cli',
    'client-secret': 'a:b',
    'refresh-token': 'made-up',
  };
  const server = await serveTls();
  // One each, as kubectl saves the token that it gets.
  const fresh = () => writeKubeconfig({ server }, { 'auth-provider': { name: 'oidc', config } });
  expect(JSON.parse((await kubectl(fresh(), ['get', '--raw', '/who'])).stdout)).toEqual(bearer(idToken));
  expect(await (await open(fresh())).request('/who')).toEqual(bearer(idToken));
});

// The service account's folder is fixed, so it is mounted where only the child can see it.
describe.runIf(existsSync('/var/run') && spawnSync('unshare', ['-rm', 'true']).status === 0)('in a pod', () => {
  const account = folderWith({ token: 'pods-token', namespace: 'pods-own', 'ca.crt': readFileSync(root.certFile) });
  const MOUNT = `mount -t tmpfs tmpfs /var/run && mkdir -p /var/run/secrets/kubernetes.io &&
    cp -r "$0" /var/run/secrets/kubernetes.io/serviceaccount && exec "$@"`;
  const configFor = (server, context) =>
    kubeconfigOf({ server, 'certificate-authority': root.certFile }, { token: 'own' }, context);

  test.each([
    ['an empty kubeconfig', () => ({ apiVersion: 'v1', kind: 'Config', clusters: [] }), 'pods-token', 'pods-own'],
    ['a context with no namespace', (server) => configFor(server), 'own', 'pods-own'],
    ['a context with one', (server) => configFor(server, { namespace: 'default' }), 'own', 'default'],
  ])('%s', async (_, config, token, namespace) => {
    const seen = [];
    const server = await serveTls(({ method, url, headers }, response) => {
      if (method === 'POST') seen.push([headers.authorization, url.split('/')[4]]);
      answer(response, { apiVersion: 'v1', kind: 'ConfigMap' });
    });
    const KUBECONFIG = join(folderWith({ config: config(server) }), 'config');
    const env = {
      HOME: keys,
      KUBECONFIG,
      POD_NAMESPACE: '',
      KUBERNETES_SERVICE_HOST: '127.0.0.1',
      KUBERNETES_SERVICE_PORT: new URL(server).port,
    };
    const program = `const cluster = await connect();
      await cluster.request('/api/v1/namespaces/' + cluster.namespace + '/configmaps', { method: 'POST', body: {} })`;
    for (const command of [
      [inject('access').kubectl, 'create', 'configmap', 'x'],
      [process.execPath, ...programWith(program)],
    ])
      await run('unshare', ['-rm', 'sh', '-c', MOUNT, account, ...command], { env });
    expect(seen).toEqual(Array(2).fill([`Bearer ${token}`, namespace]));
  });
});
