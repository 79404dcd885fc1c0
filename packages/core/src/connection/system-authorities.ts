import { join } from 'node:path';
import { fs } from '../util/builtins.ts';

// Where Go, and so kubectl, looks. Node's own list depends on how it was built.
const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/tls/cacert.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

function unlessUnreadable(read: () => string[] | null): string[] {
  try {
    return read() ?? [];
  } catch {
    return [];
  }
}

/** One by one, as Node would stop reading a bundle at its first damaged entry. */
const readCertificates = (file: string) =>
  unlessUnreadable(() => fs.readFileSync(file, 'latin1').match(/-+BEGIN CERTIFICATE-+[^-]+-+END CERTIFICATE-+/g));

const listFiles = (folder: string) => unlessUnreadable(() => fs.readdirSync(folder).map((name) => join(folder, name)));

/** What is trusted when no authority is given: the system's store, and `NODE_EXTRA_CA_CERTS`. */
export function readSystemAuthorities(): string[] {
  const { getCACertificates } = process.getBuiltinModule('node:tls');
  // These two keep their public roots where Node cannot list them.
  if (process.platform === 'darwin' || process.platform === 'win32')
    return [...getCACertificates('system'), ...getCACertificates('default')];
  const { SSL_CERT_FILE: file, SSL_CERT_DIR: folders } = process.env;
  const bundle = file || BUNDLES.find((path) => fs.existsSync(path));
  const files = [...(bundle ? [bundle] : []), ...(folders ? folders.split(':') : FOLDERS).flatMap(listFiles)];
  const found = new Set(files.flatMap(readCertificates));
  // Slim images of Node have no store.
  if (!found.size && !file && !folders) return getCACertificates('default');
  return [...found, ...getCACertificates('extra')];
}
