import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { kubeconfigOf } from '../../../../test/support/control-plane.ts';
import { useFolders } from '../../../../test/support/files.ts';
import { proxyFromEnvironment } from './proxy.ts';
import { listDefaultFiles, resolveSettings } from './settings.ts';

const folderWith = useFolders();
const named = (context, server) => `current-context: ${context}
clusters: [{name: same, cluster: {server: "${server}"}}]
contexts: [{name: ${context}, context: {cluster: same, namespace: ${context}}}]`;

test('of several files in KUBECONFIG the first wins, and a missing one is skipped', () => {
  const folder = folderWith({
    one: named('one', 'https://first.invalid'),
    two: named('two', 'https://second.invalid'),
  });
  const env = { KUBECONFIG: ['missing', 'one', 'two'].map((name) => join(folder, name)).join(delimiter) };
  expect(resolveSettings({}, env)).toMatchObject({ namespace: 'one', endpoint: { server: 'https://first.invalid' } });
  expect(resolveSettings({ context: 'two' }, env)).toMatchObject({
    namespace: 'two',
    endpoint: { server: 'https://first.invalid' },
  });
  expect(() => resolveSettings({ context: 'tow' }, env)).toThrow('two');
});

test('paths are relative to their kubeconfig', () => {
  const folder = folderWith({
    config: kubeconfigOf({ server: 'https://a.invalid', 'certificate-authority': 'ca.crt' }, { tokenFile: 'token' }),
  });
  expect(resolveSettings({ kubeconfig: join(folder, 'config') }, {})).toMatchObject({
    endpoint: { caFile: join(folder, 'ca.crt') },
    identity: { tokenFile: join(folder, 'token') },
  });
});

test("a pod's service account is used when there is no kubeconfig", () => {
  const folder = folderWith({ token: 'x', namespace: 'pods-own\n' });
  const env = { HOME: folder, KUBERNETES_SERVICE_HOST: '::1', KUBERNETES_SERVICE_PORT: '443' };
  expect(resolveSettings({}, env, folder)).toMatchObject({
    namespace: 'pods-own',
    endpoint: { server: 'https://[::1]', caFile: join(folder, 'ca.crt') },
    identity: { tokenFile: join(folder, 'token') },
  });
});

test('no configuration is an error, not localhost', () => {
  const folder = folderWith();
  expect(() => resolveSettings({}, { HOME: folder }, folder)).toThrow('No cluster is configured');
});

test("a server given alone gets no kubeconfig's credentials", () => {
  const folder = folderWith({ config: kubeconfigOf({ server: 'https://a.invalid' }, { token: 'private' }) });
  expect(
    resolveSettings({ server: 'https://b.invalid' }, { KUBECONFIG: join(folder, 'config') }).identity.token,
  ).toBeUndefined();
});

test.each([
  ['https://api.corp.invalid', '', true],
  ['https://api.corp.invalid', 'other.invalid, .corp.invalid', false],
  ['https://api.corp.invalid', 'rp.invalid', true],
  ['https://api.corp.invalid:6443', 'corp.invalid:443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://127.0.0.1:6443', '', false],
])('%s with NO_PROXY=%s is proxied: %s', (url, NO_PROXY, isProxied) => {
  expect(proxyFromEnvironment(new URL(url), { https_proxy: 'http://proxy.invalid', NO_PROXY })).toBe(
    isProxied ? 'http://proxy.invalid' : undefined,
  );
});

test('on Windows, the first home folder that has a kubeconfig counts', () => {
  const [bare, drive, profile] = [folderWith(), folderWith({ '.kube/config': '' }), folderWith({ '.kube/config': '' })];
  const env = { HOME: bare, HOMEDRIVE: drive.slice(0, 2), HOMEPATH: drive.slice(2), USERPROFILE: profile };
  const inHome = (home) => [join(home, '.kube', 'config')];
  expect(listDefaultFiles(env, 'win32')).toEqual(inHome(drive));
  expect(listDefaultFiles({ ...env, HOME: profile }, 'win32')).toEqual(inHome(profile));
  expect(listDefaultFiles({ ...env, HOMEPATH: undefined }, 'win32')).toEqual(inHome(profile));
  expect(listDefaultFiles(env, 'linux')).toEqual(inHome(bare));
});
