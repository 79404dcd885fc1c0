import { once } from 'node:events';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { rejectionOf } from '../support/cluster.ts';
import { run } from '../support/processes.ts';
import {
  askBoth,
  both,
  echo,
  kubectl,
  leaf,
  listen,
  open,
  programWith,
  serveProxy,
  serveTls,
  writeKubeconfig,
} from './stand-ins.ts';

const ACCEPTED = both({ method: 'GET', authorization: 'Bearer made-up' });
const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');

describe.each(['http', 'https', 'socks5'])('%s', (scheme) => {
  test.runIf(hasIpv6)('reaches an IPv6 address', async () => {
    const server = await serveTls(echo, leaf, '::1');
    expect(await askBoth(writeKubeconfig({ server, 'proxy-url': await serveProxy(scheme) }))).toEqual(ACCEPTED);
  });

  test('neither a silent proxy nor an idle tunnel keeps the process alive', async () => {
    const silent = `${scheme}://${await listen(createServer())}`;
    const program = `const kubeconfig = ${JSON.stringify(writeKubeconfig({ server: await serveTls() }))};
      await (await connect({ kubeconfig, proxyUrl: '${await serveProxy(scheme)}' })).request('/who');
      const post = async (options, signal) => (await connect({ kubeconfig, proxyUrl: '${silent}', retries: 0, ...options }))
        .request('/who', { method: 'POST', body: {}, signal })
        .catch((error) => console.log(error.name, error.mayHaveWritten, error.message));
      await post({ requestTimeout: 100 });
      await post({ requestTimeout: 600000 }, AbortSignal.timeout(100));`;
    const { code, stdout } = await run(process.execPath, programWith(program));
    expect(stdout).toContain(`the proxy ${silent} opens no tunnel: no answer within 0.1 s`);
    expect(stdout).toMatch(/^ConnectionError false .*\nTimeoutError/);
    expect(code).toBe(0);
  });
});

test('close gives up a tunnel that is being opened', async () => {
  const proxy = createServer();
  const kubeconfig = writeKubeconfig({ server: await serveTls(), 'proxy-url': `http://${await listen(proxy)}` });
  const cluster = await open(kubeconfig, { requestTimeout: 600_000 });
  const failed = rejectionOf(cluster.request('/who'));
  const [socket] = await once(proxy, 'connection');
  await Promise.all([cluster.close(), once(socket.resume(), 'close')]);
  expect((await failed).message).toContain('closed');
});

test('a 407 is named, without the password', async () => {
  const [server, proxy] = [await serveTls(), await serveProxy('http', 'jane:p@ss')];
  const loggingIn = (login) => writeKubeconfig({ server, 'proxy-url': proxy.replace('//', `//${login}@`) });
  expect(await askBoth(loggingIn('jane:p%40ss'))).toEqual(ACCEPTED);
  const wrong = loggingIn('jane:mistyped');
  expect((await kubectl(wrong, ['get', '--raw', '/who'])).stderr).toContain('Proxy Authentication Required');
  const error = await rejectionOf((await open(wrong)).request('/who', { method: 'POST', body: {} }));
  expect(error.message).toContain(`${proxy} refuses the user and password in its URL (HTTP 407 Proxy Authentication`);
  expect(error.mayHaveWritten).toBe(false);
  expect(inspect(error, { depth: null })).not.toContain('mistyped');
});
