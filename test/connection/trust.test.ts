import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { VersionApi } from '@kubernetes/client-node';
import { toKubeConfig } from '@perkind/core/client-node';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { issueCertificate } from '../support/certificates.ts';
import { hasShared, shared } from '../support/files.ts';
import {
  askBoth,
  both,
  echo,
  folderWith,
  keys,
  leaf,
  mid,
  open,
  root,
  serveProxy,
  serveTls,
  writeKubeconfig,
} from './stand-ins.ts';

const ACCEPTED = { method: 'GET', authorization: 'Bearer made-up' };
const names = 'IP:127.0.0.1';
const unrelated = issueCertificate(keys, 'unrelated');
const sibling = issueCertificate(keys, 'sibling', { signer: mid, names });
const expired = issueCertificate(keys, 'expired', { signer: mid, names, isExpired: true });
const expiredMid = issueCertificate(keys, 'expired-mid', { signer: root, isExpired: true });
const belowExpired = issueCertificate(keys, 'below-expired', { signer: expiredMid, names });
const belowLeaf = issueCertificate(keys, 'below-leaf', { signer: leaf, names });
const nameless = issueCertificate(keys, 'api.invalid', { signer: mid, names });
const trusting = ({ certFile }) => ({ 'certificate-authority': certFile });

const CASES = [
  ['the root', true, leaf, {}],
  ['an intermediate', true, leaf, trusting(mid)],
  ['the leaf itself', true, leaf, trusting(leaf)],
  ['an IP address as the name', true, leaf, { 'tls-server-name': '127.0.0.9' }],
  ['an IPv6 address as the name', true, leaf, { 'tls-server-name': '::1' }],
  ['another IP address', false, leaf, { 'tls-server-name': '127.0.0.8' }],
  ['another name', false, leaf, { ...trusting(leaf), 'tls-server-name': 'other.invalid' }],
  ['a name that is only the common name', false, nameless, { 'tls-server-name': 'api.invalid' }],
  ['an unrelated authority', false, leaf, trusting(unrelated)],
  ['another leaf of the same signer', false, leaf, trusting(sibling)],
  ['an expired leaf', false, expired, trusting(mid)],
  ['an expired leaf as its own authority', false, expired, trusting(expired)],
  ['an expired intermediate', false, belowExpired, trusting(expiredMid)],
  ['a leaf as a signer', false, belowLeaf, trusting(leaf)],
];

async function askThroughClientNode(kubeconfig) {
  const config = toKubeConfig(await open(kubeconfig));
  const options = {};
  await config.applyToHTTPSOptions(options);
  const asExecDoes = once(get(config.getCurrentCluster().server, options), 'response').then(([reply]) =>
    reply.resume(),
  );
  const outcomes = await Promise.allSettled([asExecDoes, config.makeApiClient(VersionApi).getCode()]);
  return outcomes.map(({ status }) => status === 'fulfilled');
}

describe.each(['direct', 'http', 'socks5'])('%s', (route) => {
  test.each(route === 'direct' ? CASES : CASES.filter((_, index) => [1, 3, 5, 8].includes(index)))(
    '%s is accepted: %s',
    async (_, isAccepted, certificate, cluster) => {
      const proxy = route === 'direct' ? undefined : await serveProxy(route);
      const kubeconfig = writeKubeconfig({ server: await serveTls(echo, certificate), 'proxy-url': proxy, ...cluster });
      // Go counts the last second in.
      await expect.poll(() => askBoth(kubeconfig)).toEqual(both(isAccepted ? ACCEPTED : 'refused'));
      expect(await askThroughClientNode(kubeconfig)).toEqual([isAccepted, isAccepted]);
    },
  );
});

test.runIf(hasShared)('a kubeconfig that trusts only an intermediate, by a relative path', async () => {
  const { port } = new URL(await serveTls());
  const config = readFileSync(shared('cases/kubeconfig-partial-chain.yaml'), 'utf8').replace('PORT', port);
  expect(await askBoth(`${folderWith({ config, 'mid.crt': mid.cert })}/config`)).toEqual(both(ACCEPTED));
});

describe.runIf(process.platform === 'linux')('with no authority given', () => {
  afterEach(() => void vi.unstubAllEnvs());
  const damaged = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n';
  const store = folderWith({ bundle: `${damaged}${root.cert}` });

  test.each([
    ['SSL_CERT_FILE', ACCEPTED, { SSL_CERT_FILE: `${store}/bundle` }],
    ['SSL_CERT_DIR', ACCEPTED, { SSL_CERT_DIR: `${store}/missing:${store}` }],
    ['a store without the root', 'refused', { SSL_CERT_FILE: unrelated.certFile }],
  ])('%s', async (_, outcome, env) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const kubeconfig = writeKubeconfig({ server: await serveTls(), 'certificate-authority': undefined });
    expect(await askBoth(kubeconfig)).toEqual(both(outcome));
    expect(await askThroughClientNode(kubeconfig)).toEqual([outcome === ACCEPTED, outcome === ACCEPTED]);
  });

  test('the store is not added to a given authority', async () => {
    vi.stubEnv('SSL_CERT_FILE', root.certFile);
    expect(await askBoth(writeKubeconfig({ server: await serveTls(), ...trusting(unrelated) }))).toEqual(
      both('refused'),
    );
  });
});
