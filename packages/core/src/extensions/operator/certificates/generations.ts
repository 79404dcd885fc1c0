// The operator's own certificates: how they are stored, and when they are replaced.
import { X509Certificate } from 'node:crypto';
import { asList, asText, dig } from '../../../util/json.ts';
import type { KeyPair } from '../webhooks/route.ts';
import { expiryOf, isSignedBy, matchesKey, readCertificates } from './x509.ts';

const FORMAT = 1;
const DAY = 24 * 3_600_000;

/** An authority, and the one certificate that it has signed. They expire together. */
export interface Generation {
  issuedAt: string;
  hosts: string[];
  authority: KeyPair;
  server: KeyPair;
}

export interface Wanted {
  hosts: readonly string[];
  lifetime: number;
}

export const expiresAt = ({ authority }: Generation): number => expiryOf(new X509Certificate(authority.cert));

function isIntact(value: unknown): value is Generation {
  const [authority, server] = ['authority', 'server'].map((role) => {
    const [certificate] = readCertificates(asText(dig(value, role, 'cert')) ?? '');
    return certificate && matchesKey(certificate, asText(dig(value, role, 'key')) ?? '') ? certificate : undefined;
  });
  const hosts = dig(value, 'hosts');
  const hasHosts = Array.isArray(hosts) && hosts.every((host) => typeof host === 'string');
  const hasTime = Number.isFinite(Date.parse(asText(dig(value, 'issuedAt')) ?? ''));
  return hasHosts && hasTime && authority !== undefined && server !== undefined && isSignedBy(server, authority);
}

export const formatGenerations = (generations: readonly Generation[]): string =>
  JSON.stringify({ format: FORMAT, generations });

/** Those that are intact, the newest last. */
export function parseGenerations(text: string): Generation[] | 'newer-format' {
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    // The parser's error quotes the text, which holds keys.
    return [];
  }
  if (Number(dig(stored, 'format')) > FORMAT) return 'newer-format';
  return asList(dig(stored, 'generations')).filter(isIntact);
}

/** After a third of its life, or of the wanted lifetime if that has been shortened. */
export function renewalTime(generation: Generation, lifetime: number): number {
  const issuedAt = Date.parse(generation.issuedAt);
  return issuedAt + Math.min(lifetime, expiresAt(generation) - issuedAt) / 3;
}

async function createGeneration({ hosts, lifetime }: Wanted): Promise<Generation> {
  const { issueAuthority, issueServerCertificate } = await import('./issue.ts');
  const now = Date.now();
  // An API server whose clock is behind ours must accept it too.
  const notBefore = new Date(now - Math.max(lifetime, DAY));
  const authority = issueAuthority({ notBefore, notAfter: new Date(now + lifetime) });
  const server = issueServerCertificate(authority, hosts);
  return { issuedAt: new Date(now).toISOString(), hosts: [...hosts], authority, server };
}

/** The hosts that it has stay, or the old and new replicas of an upgrade would take turns at replacing it. */
async function addHosts(generation: Generation, wanted: readonly string[]): Promise<Generation> {
  if (wanted.every((host) => generation.hosts.includes(host))) return generation;
  const { issueServerCertificate } = await import('./issue.ts');
  const hosts = [...new Set([...generation.hosts, ...wanted])];
  return { ...generation, hosts, server: issueServerCertificate(generation.authority, hosts) };
}

/**
 * What should be stored in place of these. The one before the newest is kept for a replica that starts before the API
 * servers know of the newest.
 */
export async function renewGenerations(stored: readonly Generation[], wanted: Wanted): Promise<Generation[]> {
  const valid = stored.filter((generation) => expiresAt(generation) > Date.now());
  const newest = valid.at(-1);
  if (!newest || renewalTime(newest, wanted.lifetime) <= Date.now()) valid.push(await createGeneration(wanted));
  return Promise.all(valid.slice(-2).map((generation) => addHosts(generation, wanted.hosts)));
}
