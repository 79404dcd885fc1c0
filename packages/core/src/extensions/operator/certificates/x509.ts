// Reading certificates. Making them is in issue.ts, which is loaded only when that is needed.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { net } from '../../../util/builtins.ts';

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** The certificates in a text. As in the API server, whatever else it holds is skipped. */
export const readCertificates = (pem: string): X509Certificate[] =>
  (pem.match(PEM_CERTIFICATE) ?? []).flatMap((block) => {
    try {
      return new X509Certificate(block);
    } catch {
      return [];
    }
  });

export const expiryOf = (certificate: X509Certificate): number => certificate.validToDate.getTime();

export const hasExpired = (certificate: X509Certificate): boolean => expiryOf(certificate) <= Date.now();

export const isSame = (one: X509Certificate, other: X509Certificate): boolean => one.raw.equals(other.raw);

export const isAmong = (certificate: X509Certificate, others: readonly X509Certificate[]): boolean =>
  others.some((other) => isSame(certificate, other));

export const isSignedBy = (certificate: X509Certificate, issuer: X509Certificate): boolean =>
  certificate.issuer === issuer.subject && certificate.verify(issuer.publicKey);

/** False too for what is no key. The parser's error is dropped, so that nothing of a key can reach a log. */
export function matchesKey(certificate: X509Certificate, key: string): boolean {
  try {
    return certificate.checkPrivateKey(createPrivateKey(key));
  } catch {
    return false;
  }
}

/** As the API server judges it, which ignores the common name. */
export const isValidFor = (certificate: X509Certificate, host: string): boolean =>
  (net.isIP(host)
    ? certificate.checkIP(host)
    : certificate.checkHost(host, { subject: 'never', partialWildcards: false })) !== undefined;
