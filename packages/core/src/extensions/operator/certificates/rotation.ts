// Which certificate this replica serves. It moves to a new authority only when API servers have had time to see it.
import type { X509Certificate } from 'node:crypto';
import type { ServingCertificate } from './source.ts';
import { isSame } from './x509.ts';

/** An API server sees a new bundle within seconds, but may go on for a minute with requests under a CRD's old one. */
const PROPAGATION_TIME = 120_000;

export class Rotation {
  readonly #serve: (certificate: ServingCertificate) => void;
  #served: ServingCertificate | undefined;
  /** By fingerprint. The times are this process's own, so that no difference between clocks shortens a wait. */
  #trustedSince = new Map<string, number>();

  constructor(serve: (certificate: ServingCertificate) => void) {
    this.#serve = serve;
  }

  get served(): ServingCertificate | undefined {
    return this.#served;
  }

  isTrusted({ authority }: ServingCertificate): boolean {
    return this.#trustedSince.has(authority.fingerprint256);
  }

  /** Takes the authorities that every target has now, and those among them that it had without our help. */
  noteTrust(trusted: readonly X509Certificate[], alreadyTrusted: readonly X509Certificate[]): void {
    const known = new Map(alreadyTrusted.map(({ fingerprint256: key }) => [key, this.#trustedSince.get(key)]));
    this.#trustedSince = new Map(trusted.map(({ fingerprint256: key }) => [key, known.get(key) ?? performance.now()]));
  }

  /** Serves the newest certificate that it is safe to. Gives the milliseconds until a newer one will be. */
  advance(certificates: readonly ServingCertificate[]): number {
    const served = this.#served;
    // At the start nothing is known, and the oldest is the one that has been trusted longest.
    const waits = served ? certificates.map((certificate) => this.#timeUntilSafe(certificate, served)) : [0];
    const index = waits.findLastIndex((wait) => wait <= 0);
    const chosen = certificates[index];
    if (chosen && chosen.pair.cert !== served?.pair.cert) {
      this.#serve(chosen);
      this.#served = chosen;
      return this.advance(certificates);
    }
    return Math.min(...waits.slice(index + 1));
  }

  #timeUntilSafe(certificate: ServingCertificate, served: ServingCertificate): number {
    if (isSame(certificate.authority, served.authority)) return 0;
    const timeLeft = served.expiresAt - Date.now();
    const since = this.#trustedSince.get(certificate.authority.fingerprint256);
    if (since === undefined) return timeLeft;
    if (!this.isTrusted(served)) return 0;
    const waited = performance.now() - since;
    // Where time is short, half of it is for the API servers, and half to spare.
    return Math.min(PROPAGATION_TIME - waited, (timeLeft - waited) / 2);
  }
}
