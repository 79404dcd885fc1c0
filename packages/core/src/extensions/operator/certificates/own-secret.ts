// The Secret in which the replicas share the certificates that they make. Each write has a precondition, so any may write.
import { X509Certificate } from 'node:crypto';
import type { Log } from '../../../controller.ts';
import { ConfigError, ConflictError, type Cluster, type KubernetesObject, type WireObject } from '../../../index.ts';
import { readAnnotation } from '../../../util/annotations.ts';
import { dig } from '../../../util/json.ts';
import { retryOnConflict } from '../../../util/retry.ts';
import { describeTarget } from '../../../util/text.ts';
import {
  expiresAt,
  formatGenerations,
  parseGenerations,
  renewalTime,
  renewGenerations,
  type Generation,
  type Wanted,
} from './generations.ts';
import { FIELD_MANAGER, readSecretKey, SECRET, type Offer, type Source } from './source.ts';

/** Names the operator whose certificates a Secret is for. */
const CERTIFICATES_OF = 'perkind.dev/certificates-of';
/** The only key that is ever written. */
const KEY = 'certificates.json';

export const ownSecretName = (operator: string): string => `${operator}-certificates`;

/** It declares no data, so that applying it leaves the certificates alone. */
export const emptySecret = (operator: string, namespace: string): WireObject => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: ownSecretName(operator), namespace, annotations: { [CERTIFICATES_OF]: operator } },
  type: 'Opaque',
});

interface OwnSecretOptions extends Wanted {
  name: string;
  namespace: string;
  log: Log;
}

export class OwnSecret implements Source {
  readonly secret: Source['secret'];
  readonly #cluster: Cluster;
  readonly #options: OwnSecretOptions;
  /** What the Secret last held. If it loses them, they are put back, and the API servers notice nothing. */
  #remembered: Generation[] = [];

  constructor(cluster: Cluster, options: OwnSecretOptions) {
    this.secret = { kind: 'Secret', name: ownSecretName(options.name), namespace: options.namespace };
    this.#cluster = cluster;
    this.#options = options;
  }

  async read(signal: AbortSignal): Promise<Offer> {
    const generations = await retryOnConflict(() => this.#renew(signal), { tries: 10 });
    this.#remembered = generations;
    const certificates = generations.map((generation) => ({
      pair: generation.server,
      authority: new X509Certificate(generation.authority.cert),
      expiresAt: expiresAt(generation),
    }));
    return {
      certificates,
      authorities: certificates.map(({ authority }) => authority),
      readAgainAt: renewalTime(generations.at(-1)!, this.#options.lifetime),
    };
  }

  async #renew(signal: AbortSignal): Promise<Generation[]> {
    const secret = await this.#findOrCreate(signal);
    const stored = this.#parse(secret);
    const isLost = !stored.length && this.#remembered.length > 0;
    const generations = await renewGenerations(isLost ? this.#remembered : stored, this.#options);
    const text = formatGenerations(generations);
    if (text === formatGenerations(stored)) return generations;

    const { name, namespace } = this.secret;
    const patch = {
      metadata: { resourceVersion: dig(secret, 'metadata', 'resourceVersion') },
      data: { [KEY]: Buffer.from(text).toString('base64') },
    };
    await this.#cluster
      .api(SECRET)
      .patch({ name, namespace }, patch, { type: 'merge', fieldManager: FIELD_MANAGER, signal });
    const message = isLost ? 'had lost its certificates, which are now put back' : 'has a new certificate';
    this.#options.log({ level: isLost ? 'warn' : 'info', object: this.secret, message });
    return generations;
  }

  async #findOrCreate(signal: AbortSignal): Promise<KubernetesObject> {
    const secrets = this.#cluster.api(SECRET);
    const { name, namespace } = this.secret;
    const found = await secrets.find({ name, namespace }, { signal });
    if (found) return found;
    // Unlike a plain create, an apply can be allowed for one name. Over an existing Secret it would remove the data.
    const { object } = await secrets.ensure(emptySecret(this.#options.name, namespace), {
      live: null,
      beforeWrite: () => {
        throw new ConflictError(this.secret, { code: 409 }, 'was created by somebody else in the meantime');
      },
      fieldManager: FIELD_MANAGER,
      signal,
    });
    return object;
  }

  #parse(secret: KubernetesObject): Generation[] {
    if (readAnnotation(secret, CERTIFICATES_OF) !== this.#options.name)
      throw new ConfigError(
        `${describeTarget(this.secret)}: is not this operator's, as it lacks the annotation ` +
          `${CERTIFICATES_OF}: ${this.#options.name}. Remove it, or to serve its certificate, name it in certificate.secret`,
      );
    const stored = parseGenerations(readSecretKey(secret, KEY));
    if (stored !== 'newer-format') return stored;
    throw new ConfigError(
      `${describeTarget(this.secret)}: was written by a newer release of perkind. ` +
        'Upgrade the operator, or stop the newer one and delete the Secret',
    );
  }
}
