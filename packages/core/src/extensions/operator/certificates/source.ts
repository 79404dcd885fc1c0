// What the operator's own Secret and somebody else's have in common.
import type { X509Certificate } from 'node:crypto';
import type { KubernetesObject } from '../../../index.ts';
import { asText, dig } from '../../../util/json.ts';
import { builtIn } from '../../shared/built-in.ts';
import type { KeyPair } from '../webhooks/route.ts';

export const SECRET = builtIn('', 'Secret', []);

/** Not the connection's, as a deploy removes the fields of its own manager that it does not declare. */
export const FIELD_MANAGER = 'perkind-certificates';

export interface ServingCertificate {
  pair: KeyPair;
  /** What an API server must have in its `caBundle` to accept the pair. */
  authority: X509Certificate;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

/** What a Secret holds now. */
export interface Offer {
  /** At least one, and the newest last. */
  certificates: ServingCertificate[];
  /** What every target should trust. */
  authorities: X509Certificate[];
  /** When to read the Secret again though it has not changed, in milliseconds since 1970. */
  readAgainAt: number;
}

export interface Source {
  secret: { kind: 'Secret'; name: string; namespace: string };
  read(signal: AbortSignal): Promise<Offer>;
}

/** Empty if the Secret has no such key. */
export const readSecretKey = (secret: KubernetesObject, key: string): string =>
  Buffer.from(asText(dig(secret, 'data', key)) ?? '', 'base64').toString();
