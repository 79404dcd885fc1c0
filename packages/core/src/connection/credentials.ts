import { FileAuth } from '@kubernetes/client-node/dist/file_auth.js';
import { ConfigError } from '../util/errors.ts';
import type { Authenticator, Credential } from './authenticator.ts';
import { pem, readConfigFile } from './config-files.ts';
import type { Identity } from './kubeconfig.ts';
import type { Impersonation } from './options.ts';
import type { Settings } from './settings.ts';
import { SharedLookups } from '../util/shared-lookups.ts';

/** Header values are bytes, and the server reads them as UTF-8. */
function headerText(text: string, what: string): string {
  if (/\p{Cc}/u.test(text)) throw new ConfigError(`The ${what} holds a line break or another control character`);
  return Buffer.from(text).toString('latin1');
}

function impersonationHeaders({ user, uid, groups, extra }: Impersonation): Credential['headers'] {
  if (!user) throw new ConfigError('Impersonating groups or a uid needs a user to impersonate as well');
  const all = (values: string[], what: string) => values.map((value) => headerText(value, what));
  return {
    'Impersonate-User': headerText(user, 'user to impersonate'),
    ...(uid && { 'Impersonate-Uid': headerText(uid, 'uid to impersonate') }),
    ...(groups?.length && { 'Impersonate-Group': all(groups, 'group to impersonate') }),
    ...Object.fromEntries(
      Object.entries(extra ?? {}).map(([key, values]) => [
        `Impersonate-Extra-${encodeURIComponent(key)}`,
        all(values, 'extra'),
      ]),
    ),
  };
}

/** Rereads the file every minute, as a mounted token is rotated. */
function tokenFileAuthenticator(tokenFile: string): Authenticator {
  readConfigFile(tokenFile, 'token file');
  const fileAuth = new FileAuth();
  return (credential) =>
    fileAuth.applyAuthentication({ name: '', authProvider: { config: { tokenFile } } }, credential);
}

/** `rejected` says that the server refused what the last authenticator gave. */
async function createAuthenticator(settings: Settings, timeout: number, rejected: boolean): Promise<Authenticator> {
  const { identity, delegate } = settings;
  if (delegate) return (credential) => delegate.applyToHTTPSOptions(credential);
  if (identity.tokenFile) return tokenFileAuthenticator(identity.tokenFile);
  if (identity.token) return ({ headers }) => void (headers.Authorization = `Bearer ${identity.token}`);
  if (identity.username)
    return (credential) => void (credential.auth = `${identity.username}:${identity.password ?? ''}`);
  if (identity.exec)
    return (await import('./exec-plugin.ts')).execAuthenticator(identity.exec, settings.endpoint, timeout);
  if (identity.authProvider?.name === 'oidc')
    return (await import('./oidc.ts')).oidcAuthenticator(identity, timeout, rejected);
  if (!identity.authProvider) return () => undefined;
  throw new ConfigError(
    `The auth-provider "${identity.authProvider.name}" is gone from kubectl too: use your cloud's exec plugin`,
  );
}

function fixedCredential(identity: Identity): Credential {
  const cert = pem(identity.certData, identity.certFile, 'client certificate');
  const key = pem(identity.keyData, identity.keyFile, 'client key');
  if (cert && !key) throw new ConfigError('A client certificate is given without its key');
  return {
    headers: identity.impersonate ? impersonationHeaders(identity.impersonate) : {},
    ...(cert && { cert, key }),
  };
}

/** Hands out the current credential. Concurrent requests share one look-up, and so one plugin process. */
export class Credentials {
  readonly #settings: Settings;
  readonly #timeout: number;
  #fixed: Credential;
  #authenticator: Authenticator | undefined;
  readonly #pending = new SharedLookups<Credential>();
  #generation = 0;

  constructor(settings: Settings, timeout: number) {
    this.#settings = settings;
    this.#timeout = timeout;
    this.#fixed = fixedCredential(settings.identity);
  }

  get generation(): number {
    return this.#generation;
  }

  current(signal?: AbortSignal): Promise<Credential> {
    return this.#pending.get('', (shared) => this.#lookUp(shared).finally(() => this.#pending.clear()), signal);
  }

  /** Forgets a credential that was refused. Many requests that saw the same generation cause one refresh. */
  reject(generation: number): void {
    if (generation !== this.#generation) return;
    this.#generation++;
    this.#authenticator = undefined;
    this.#pending.clear();
    this.#fixed = fixedCredential(this.#settings.identity);
  }

  async #lookUp(signal: AbortSignal): Promise<Credential> {
    const authenticate = (this.#authenticator ??= await createAuthenticator(
      this.#settings,
      this.#timeout,
      this.#generation > 0,
    ));
    const filled: Credential = { ...this.#fixed, headers: { ...this.#fixed.headers } };
    await authenticate(filled, signal);
    const { headers, cert, key, auth } = filled;
    // A token saved with an editor ends in a line break.
    if (typeof headers.Authorization === 'string')
      headers.Authorization = headerText(headers.Authorization.trim(), 'token');
    return { headers, cert, key, auth };
  }
}
