import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { afterEach, expect, test, vi } from 'vitest';
import { folderWith, open, serveTls, writeKubeconfig } from './stand-ins.ts';

afterEach(() => void vi.unstubAllEnvs());

const apiVersion = 'client.authentication.k8s.io/v1';
const HEAD = 'apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\n';
const DENY = `${HEAD}credentialPluginPolicy: DenyAll\n`;
const allow = (...entries) =>
  `${HEAD}credentialPluginPolicy: Allowlist\ncredentialPluginAllowlist: ${JSON.stringify(entries)}\n`;

/** A folder with the plugin `login`, which grants this token and leaves a sign that it ran. */
function pluginFolder(token) {
  const credential = JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token } });
  const folder = folderWith({ login: `#!/bin/sh\n: > "$0.ran"\necho '${credential}'\n` });
  chmodSync(join(folder, 'login'), 0o755);
  return folder;
}

/** The token that the server saw, or why the plugin was not run. `login` is on the PATH, in the folder BIN. */
async function logIn(kuberc, { command = 'login', env = {}, exec = {}, load = (path) => path } = {}) {
  const bin = pluginFolder('granted');
  const home = folderWith(kuberc === undefined ? {} : { '.kube/kuberc': kuberc.replaceAll('BIN', bin) });
  for (const [name, value] of Object.entries({ HOME: home, KUBERC: '', PATH: `${bin}:${process.env.PATH}`, ...env }))
    vi.stubEnv(name, value);
  const user = { exec: { apiVersion, command: command.replace('BIN', bin), ...exec } };
  const cluster = await open(load(writeKubeconfig({ server: await serveTls() }, user)));
  try {
    return (await cluster.request('/who')).authorization;
  } catch (error) {
    expect([error.name, existsSync(join(bin, 'login.ran'))]).toEqual(['ConfigError', false]);
    return error.message;
  }
}

test.each([
  ['no kuberc', undefined],
  ['an empty one', ''],
  ['no policy', `${HEAD}aliases: []`],
  ['a broken one with no policy', 'aliases: ['],
  ['AllowAll', `${HEAD}credentialPluginPolicy: AllowAll`],
  ['its name', allow({ name: 'other' }, { name: 'login' })],
  ['its command', allow({ command: 'login' })],
  ['the path of its name', allow({ name: 'BIN/login' })],
  ['the name of its path', allow({ name: 'login' }), { command: 'BIN/login' }],
  ['KUBERC=off', DENY, { env: { KUBERC: 'off' } }],
  ['KUBECTL_KUBERC=false', DENY, { env: { KUBECTL_KUBERC: 'False' } }],
])('a plugin runs with %s', async (_, kuberc, options) => {
  expect(await logIn(kuberc, options)).toBe('Bearer granted');
});

test.each([
  [DENY, /plugin login is not allowed.*kuberc.*DenyAll/],
  [`kind: Other\n---\n${HEAD.replace('v1beta1', 'v9')}---\n${DENY}---\n${HEAD}`, /DenyAll/],
  [allow({ name: 'other' }), /not in the credentialPluginAllowlist of .*kuberc/],
  [allow({ name: '/elsewhere/login' }), /not in the credentialPluginAllowlist/],
  [allow({ name: 'BIN/*' }), /not in the credentialPluginAllowlist/],
  [allow(), /credentialPluginAllowlist must list/],
  [allow({ name: 'login' }, { nmae: 'other' }), /credentialPluginAllowlist\[1\]/],
  [allow({ name: 'BIN/./login' }), /credentialPluginAllowlist\[0\]/],
  [`${HEAD}credentialPluginPolicy: denyall`, /credentialPluginPolicy must be/],
  [`${HEAD}credentialPluginAllowlist: [{ name: login }]`, /needs credentialPluginPolicy: Allowlist/],
  [`${DENY}aliases: [`, /Cannot read the kuberc/],
  ['credentialPluginPolicy: DenyAll', /Cannot read the kuberc/],
])('no plugin runs under policy %#', async (kuberc, refusal) => {
  expect(await logIn(kuberc)).toMatch(refusal);
});

test('KUBERC names another file, which must be there', async () => {
  const folder = folderWith({ kuberc: DENY });
  expect(await logIn(HEAD, { env: { KUBERC: join(folder, 'kuberc') } })).toMatch(/DenyAll/);
  expect(await logIn(HEAD, { env: { KUBERC: join(folder, 'absent') } })).toMatch(/Cannot read the kuberc .*absent/);
});

test('a kubeconfig cannot pass another program off as an allowed one', async () => {
  const [kuberc, other] = [allow({ name: 'login' }), pluginFolder('other')];
  expect(await logIn(kuberc, { command: join(other, 'login') })).toMatch(/not in the credentialPluginAllowlist/);
  expect(await logIn(kuberc, { exec: { env: [{ name: 'PATH', value: other }] } })).toBe('Bearer granted');
  expect(existsSync(join(other, 'login.ran'))).toBe(false);
});

test("the policy binds a caller's KubeConfig too", async () => {
  function load(path) {
    const config = new KubeConfig();
    config.loadFromFile(path);
    return config;
  }
  expect(await logIn(DENY, { load })).toMatch(/DenyAll/);
  expect(await logIn(allow({ name: 'login' }), { load })).toBe('Bearer granted');
});
