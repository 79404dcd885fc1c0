// A TLS Secret that somebody else fills and renews, such as cert-manager.
import type { X509Certificate } from 'node:crypto';
import { ConfigError, type Cluster, type KubernetesObject } from '../../../index.ts';
import { loadTls } from '../../../util/builtins.ts';
import { describeTarget } from '../../../util/text.ts';
import type { KeyPair } from '../webhooks/route.ts';
import { readSecretKey, SECRET, type Offer, type Source } from './source.ts';
import { expiryOf, hasExpired, isAmong, isSignedBy, isValidFor, matchesKey, readCertificates } from './x509.ts';

/** The authority that a chain leads to. Of an authority that has been renewed with the same key, the one that lasts. */
function findAuthority(chain: X509Certificate[], authorities: X509Certificate[]): X509Certificate | undefined {
  const [certificate, ...rest] = chain;
  if (!certificate || isAmong(certificate, authorities)) return certificate;
  const issuers = authorities.filter((authority) => isSignedBy(certificate, authority));
  if (issuers.length) return issuers.toSorted((one, other) => expiryOf(other) - expiryOf(one))[0];
  return rest[0] && isSignedBy(certificate, rest[0]) ? findAuthority(rest, authorities) : undefined;
}

/** OpenSSL's code, as for a weak key or a damaged chain. */
function refusalToServe(pair: KeyPair): string | undefined {
  try {
    loadTls().createSecureContext(pair);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? 'OpenSSL refuses them';
  }
}

/** What the Secret offers, or else what is wrong with it. */
function examine(secret: KubernetesObject, hosts: readonly string[]): Offer | string {
  const pair = { cert: readSecretKey(secret, 'tls.crt'), key: readSecretKey(secret, 'tls.key') };
  const chain = readCertificates(pair.cert);
  const [certificate] = chain;
  if (!certificate) return 'tls.crt holds no certificate in PEM';
  if (!matchesKey(certificate, pair.key)) return 'tls.key is not the unencrypted key of the certificate in tls.crt';
  const refusal = refusalToServe(pair);
  if (refusal) return `tls.crt and tls.key cannot be served: ${refusal}`;
  const missing = hosts.filter((host) => !isValidFor(certificate, host));
  if (missing.length)
    return `tls.crt is not valid for ${missing.join(', ')}. Add that to its subject alternative names (dnsNames)`;

  const named = readCertificates(readSecretKey(secret, 'ca.crt'));
  const authorities = named.length ? named : chain.filter((link) => isSignedBy(link, link));
  const authority = findAuthority(chain, authorities);
  if (!authority) return 'ca.crt must hold the authority that has signed tls.crt';
  if (hasExpired(certificate)) return `tls.crt expired at ${certificate.validToDate.toISOString()}. Renew it`;
  if (hasExpired(authority)) return `ca.crt expired at ${authority.validToDate.toISOString()}. Renew it`;
  const expiresAt = Math.min(expiryOf(certificate), expiryOf(authority));
  return { certificates: [{ pair, authority, expiresAt }], authorities, readAgainAt: expiresAt };
}

interface GivenSecretOptions {
  name: string;
  namespace: string;
  hosts: readonly string[];
}

export function givenSecret(cluster: Cluster, { name, namespace, hosts }: GivenSecretOptions): Source {
  const secret = { kind: 'Secret', name, namespace } as const;
  return {
    secret,
    async read(signal) {
      const found = await cluster.api(SECRET).find({ name, namespace }, { signal });
      if (!found) {
        const problem = 'does not exist. Create it, or leave out certificate.secret for the operator to make its own';
        throw new ConfigError(`${describeTarget(secret)}: ${problem}`, { id: 'not-found' });
      }
      const offer = examine(found, hosts);
      if (typeof offer === 'string') throw new ConfigError(`${describeTarget(secret)}: ${offer}`);
      return offer;
    },
  };
}
