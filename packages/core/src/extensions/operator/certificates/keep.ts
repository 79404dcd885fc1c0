// The loop of each replica: read the Secret, make the targets trust what it holds, and serve what is safe to.
import type { X509Certificate } from 'node:crypto';
import type { Log } from '../../../controller.ts';
import { ConfigError, ConflictError, PerkindError, type Cluster } from '../../../index.ts';
import { isTransient } from '../../../util/retry.ts';
import { describeTarget, errorMessage } from '../../../util/text.ts';
import { abortable, anySignal, backoff } from '../../../util/time.ts';
import type { KeyPair } from '../webhooks/route.ts';
import { Changes } from './changes.ts';
import { givenSecret } from './given-secret.ts';
import type { CertificateSetup } from './objects.ts';
import { checkCertificateOptions, DEFAULT_LIFETIME } from './options.ts';
import { OwnSecret } from './own-secret.ts';
import { Rotation } from './rotation.ts';
import { SECRET, type Offer, type Source } from './source.ts';
import { kindOf, syncTarget, type CertificateTarget, type Trust } from './targets.ts';
import { hasExpired, isAmong } from './x509.ts';

const START_TIMEOUT = 20_000;

export interface KeepOptions extends CertificateSetup {
  /** The names or addresses by which API servers reach the webhooks. */
  hosts: readonly string[];
  /** Called with the first pair, and with each that replaces it. */
  onKeyPair: (pair: KeyPair) => void;
  log: Log;
  signal: AbortSignal;
  /** How long the start waits for the API server, or for what somebody else is to provide. In milliseconds. */
  startTimeout?: number;
}

function chooseSource(cluster: Cluster, { name, namespace, options, hosts, log }: KeepOptions): Source {
  if (options?.secret) return givenSecret(cluster, { name: options.secret, namespace, hosts });
  return new OwnSecret(cluster, { name, namespace, hosts, log, lifetime: options?.lifetime ?? DEFAULT_LIFETIME });
}

const hasId = (error: unknown, id: string) => error instanceof PerkindError && error.id === id;

const isWorthWaitingFor = (error: unknown) =>
  isTransient(error) || error instanceof ConflictError || hasId(error, 'not-found');

class Keeper {
  readonly #cluster: Cluster;
  readonly #options: KeepOptions;
  readonly #source: Source;
  readonly #rotation: Rotation;
  readonly #changes: Changes;
  readonly #failure = new AbortController();
  readonly #signal: AbortSignal;
  readonly #startDeadline: number;
  #hasStarted = false;
  /** The last that could be read. */
  #offer: Offer | undefined;
  /** The messages that have been logged since all was last well. */
  readonly #reported = new Set<string>();

  constructor(cluster: Cluster, options: KeepOptions) {
    this.#cluster = cluster;
    this.#options = options;
    this.#source = chooseSource(cluster, options);
    this.#signal = anySignal(options.signal, this.#failure.signal);
    this.#changes = new Changes(cluster, this.#signal);
    this.#startDeadline = Date.now() + (options.startTimeout ?? START_TIMEOUT);
    this.#rotation = new Rotation(({ pair, expiresAt }) => {
      options.onKeyPair(pair);
      const message = `serving a certificate that is valid until ${new Date(expiresAt).toISOString()}`;
      options.log({ level: 'info', message });
    });
  }

  async start(): Promise<{ done: Promise<void> }> {
    const { name, namespace } = this.#source.secret;
    const targets = this.#options.targets.map((target) => ({ kind: kindOf(target), name: target.name }));
    const watches = [{ kind: SECRET, name, namespace }, ...targets].map((object) => {
      const { promise: synced, resolve } = Promise.withResolvers<void>();
      return { synced, ended: this.#changes.watch(object, resolve, (error) => this.#onError(error)) };
    });
    const started = Promise.withResolvers<void>();
    const loop = abortable(Promise.all(watches.map(({ synced }) => synced)), this.#signal)
      .then(() => this.#loop(started.resolve))
      .catch((error: unknown) => this.#failure.abort(error));
    const ended = Promise.all([loop, ...watches.map((watch) => watch.ended)]);
    await Promise.race([started.promise, ended]);
    this.#signal.throwIfAborted();
    return { done: ended.then(() => (this.#options.signal.aborted ? undefined : this.#signal.throwIfAborted())) };
  }

  async #loop(onStarted: () => void): Promise<void> {
    for (let failures = 0; !this.#signal.aborted;) {
      this.#changes.forget();
      const errors = [...(await this.#readSecret()), ...(await this.#syncTargets())];
      if (this.#signal.aborted) return;
      const untilNewerIsSafe = this.#rotation.advance(this.#offer?.certificates ?? []);
      for (const error of errors) this.#onError(error);

      let untilNextRead = (this.#offer?.readAgainAt ?? Infinity) - Date.now();
      if (errors.length) untilNextRead = backoff(failures++);
      else {
        failures = 0;
        this.#reported.clear();
        this.#hasStarted = true;
        onStarted();
      }
      await this.#changes.waitUntil(Date.now() + Math.min(untilNewerIsSafe, untilNextRead));
    }
  }

  /** Gives what went wrong. */
  async #readSecret(): Promise<unknown[]> {
    try {
      this.#offer = await this.#source.read(this.#signal);
      // The first is served before the targets lead anybody to expect it.
      if (!this.#rotation.served) this.#rotation.advance(this.#offer.certificates);
      return [];
    } catch (error) {
      return [error];
    }
  }

  /** Gives what went wrong. A target that cannot be read or written holds up no other. */
  async #syncTargets(): Promise<unknown[]> {
    const { served } = this.#rotation;
    if (!served || !this.#offer) return [];
    const offered = this.#offer.authorities;
    const needed = isAmong(served.authority, offered) ? offered : [served.authority, ...offered];
    const wanted = needed.filter((authority) => !hasExpired(authority));
    const outcomes = await Promise.allSettled(this.#options.targets.map((target) => this.#syncTarget(target, wanted)));

    const found = outcomes.filter((outcome) => outcome.status === 'fulfilled').map(({ value }) => value);
    const errors = outcomes.filter((outcome) => outcome.status === 'rejected').map(({ reason }): unknown => reason);
    const inAll = (when: 'before' | 'after') =>
      errors.length ? [] : wanted.filter((authority) => found.every((trust) => isAmong(authority, trust[when])));
    this.#rotation.noteTrust(inAll('after'), inAll('before'));
    return errors;
  }

  async #syncTarget(target: CertificateTarget, wanted: X509Certificate[]): Promise<Trust> {
    const { options, namespace, log } = this.#options;
    const inject = !options?.certManager;
    const trust = await syncTarget(this.#cluster, target, { wanted, inject, signal: this.#signal });
    if (!trust.exists && !this.#hasStarted)
      log({ level: 'info', object: target, message: 'does not exist yet, and gets its caBundle when it does' });
    const usable = [this.#rotation.served, ...(this.#offer?.certificates ?? [])].filter((one) => one !== undefined);
    if (!wanted.length || usable.some(({ authority }) => isAmong(authority, trust.after))) return trust;
    const advice = inject
      ? 'Something removes it as it is written'
      : `Check that cert-manager's cainjector runs, and that the Certificate ${namespace}/${options.certManager} is ready`;
    const problem = `its caBundle lacks the authority of ${describeTarget(this.#source.secret)}`;
    throw new ConfigError(`${describeTarget(target)}: ${problem}. ${advice}`, { id: 'not-found' });
  }

  /** A start that cannot succeed fails. Later there is a certificate to serve, so a failure is logged and tried again. */
  #onError(error: unknown): void {
    const canGoOn = this.#hasStarted || (isWorthWaitingFor(error) && Date.now() < this.#startDeadline);
    if (!canGoOn || hasId(error, 'connection-closed')) return this.#failure.abort(error);
    if (this.#reported.has(errorMessage(error))) return;
    this.#reported.add(errorMessage(error));
    const [level, message] = this.#hasStarted
      ? (['error', "cannot keep the webhooks' certificate up to date, and will try again"] as const)
      : (['warn', "waiting for the webhooks' certificate"] as const);
    this.#options.log({ level, message, error });
  }
}

/**
 * Resolves once a pair is served, and its authority is in every target that exists. `done` resolves after the signal
 * has aborted, and rejects if the connection is closed or `onKeyPair` throws.
 */
export async function keepCertificate(cluster: Cluster, options: KeepOptions): Promise<{ done: Promise<void> }> {
  checkCertificateOptions(options.options);
  return new Keeper(cluster, options).start();
}
