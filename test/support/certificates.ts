import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A self-signed certificate for 127.0.0.1, good as a server's, a client's and an authority's. */
export function makeCertificate(folder, name) {
  const [certFile, keyFile] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  const options = ['-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', ...options, '-subj', `/CN=${name}`, '-out', certFile, '-keyout', keyFile], {
    stdio: 'pipe',
  });
  return { certFile, keyFile, cert: readFileSync(certFile), key: readFileSync(keyFile) };
}

/** A certificate with one or more `names`, or else an authority. `chain` has it and its signers, short of the root. */
export function issueCertificate(folder, name, { signer, names, isExpired = false, isAuthority = !names } = {}) {
  const path = (extension) => join(folder, `${name}.${extension}`);
  const openssl = (...args) => execFileSync('openssl', args, { stdio: 'pipe' });
  const [certFile, keyFile] = [path('crt'), path('key')];
  const extensions = `basicConstraints=critical,CA:${isAuthority}\n${names ? `subjectAltName=${names}` : ''}`;
  writeFileSync(path('ext'), extensions);
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', keyFile];
  openssl('req', '-new', ...newKey, '-subj', `/CN=${name}`, '-out', path('csr'));
  const signing = signer
    ? ['-CA', signer.certFile, '-CAkey', signer.keyFile, '-CAcreateserial']
    : ['-signkey', keyFile];
  // Of no days, it ends as it begins.
  const days = isExpired ? '0' : '1';
  openssl('x509', '-req', '-in', path('csr'), ...signing, '-days', days, '-extfile', path('ext'), '-out', certFile);
  const cert = readFileSync(certFile);
  return { certFile, keyFile, cert, key: readFileSync(keyFile), chain: signer ? `${cert}${signer.chain}` : '' };
}
