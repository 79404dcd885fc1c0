import type { ConnectionOptions, PeerCertificate, SecureContext } from 'node:tls';
import { loadTls, net } from '../util/builtins.ts';
import { readSystemAuthorities } from './system-authorities.ts';

export interface TrustOptions {
  /** Without them, the system's are trusted. */
  authorities?: Buffer | undefined;
  /** Trusts the system's beside the given ones. */
  withSystem?: boolean;
  /** The name to expect, in place of the host's. */
  serverName?: string | undefined;
  skipVerify?: boolean;
}

type ClientCertificate = Pick<ConnectionOptions, 'cert' | 'key'>;

/** Like Go, and unlike Node, never takes the common name for a host's name. */
const checkName = (name: string, peer: PeerCertificate) =>
  loadTls().checkServerIdentity(name, { ...peer, subject: { ...peer.subject, CN: '' } });

/** Verifies servers as kubectl does. */
export class Trust {
  readonly #options: TrustOptions;
  #latest: (ClientCertificate & { context: SecureContext }) | undefined;

  constructor(options: TrustOptions) {
    this.#options = options;
  }

  /** kubectl knows a proxy by the cluster's authorities. Most have a certificate from one of the system's. */
  forProxy(): Trust {
    return new Trust({ ...this.#options, serverName: undefined, withSystem: true });
  }

  tlsOptions(host: string, client: ClientCertificate = {}): ConnectionOptions {
    const name = this.#options.serverName?.replace(/^\[(.*)\]$/, '$1') || host;
    return {
      secureContext: this.#context(client),
      rejectUnauthorized: !this.#options.skipVerify,
      // TLS cannot announce an IP address, though a certificate can hold one.
      servername: net.isIP(name) ? '' : name,
      checkServerIdentity: (_, peer) => checkName(name, peer),
    };
  }

  /** Kept, since reading the system's store takes longer than a handshake. */
  #context({ cert, key }: ClientCertificate): SecureContext {
    if (this.#latest && this.#latest.cert === cert && this.#latest.key === key) return this.#latest.context;
    const { authorities, withSystem, skipVerify } = this.#options;
    const system = !skipVerify && (withSystem || !authorities) ? readSystemAuthorities() : [];
    const ca = authorities ? [authorities, ...system] : system;
    // Any certificate of the chain may be the trusted one, not only its root.
    const context = loadTls().createSecureContext({ ca, cert, key, allowPartialTrustChain: true });
    this.#latest = { cert, key, context };
    return context;
  }
}
