import { checkOptions } from '../../../util/check-options.ts';
import { ConfigError } from '../../../util/errors.ts';

/** Where the webhooks' certificate comes from. Unless you name a Secret, the operator makes and renews its own. */
export type CertificateOptions =
  | {
      /**
       * How long a certificate is valid, in milliseconds: from 10 seconds to 10 years. It is renewed after a third.
       * @default 365 days
       * @example { lifetime: 30 * 24 * 3_600_000 }
       */
      lifetime?: number;
      secret?: never;
      certManager?: never;
    }
  | {
      /**
       * A TLS Secret in the operator's namespace that somebody else fills and renews. It is only read.
       * @example { secret: 'databases-tls' }
       */
      secret: string;
      /**
       * The cert-manager Certificate that fills that Secret. cert-manager then injects the authority, and not the operator.
       * @example { secret: 'databases-tls', certManager: 'databases' }
       */
      certManager?: string;
      lifetime?: never;
    };

const DAY = 24 * 3_600_000;
export const DEFAULT_LIFETIME = 365 * DAY;
const SHORTEST_LIFETIME = 10_000;
const LONGEST_LIFETIME = 3653 * DAY;

const OBJECT_NAME = /^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/;

function refuse(problem: string): never {
  throw new ConfigError(`certificate: ${problem}`, { id: 'invalid-option' });
}

export function checkCertificateOptions(options: CertificateOptions = {}): void {
  checkOptions('certificate', options, { lifetime: true, secret: 'text', certManager: 'text' });
  const { lifetime, secret, certManager } = options;
  for (const [option, name] of Object.entries({ secret, certManager }))
    if (name !== undefined && !OBJECT_NAME.test(name))
      refuse(`${option} must be the name of an object in the operator's namespace, and not ${JSON.stringify(name)}`);
  if (certManager !== undefined && secret === undefined)
    refuse("certManager needs secret, which is the Certificate's spec.secretName");
  if (lifetime === undefined) return;
  if (secret !== undefined) refuse('lifetime cannot go with secret, as whoever fills that Secret decides it');
  if (!(typeof lifetime === 'number' && lifetime >= SHORTEST_LIFETIME && lifetime <= LONGEST_LIFETIME))
    refuse(`lifetime must be a number of milliseconds from 10 seconds to 10 years, and not ${String(lifetime)}`);
}
