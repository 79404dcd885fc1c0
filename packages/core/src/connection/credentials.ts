import { ConfigError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import type { Authenticator, Credential, LoginOptions } from './authenticator.ts';
import { pem, readConfigFile } from './config-files.ts';
import { headerText } from './header-text.ts';
import type { Identity } from './kubeconfig.ts';
import type { Impersonation, KubeConfigLike } from './options.ts';
import type { Settings } from './settings.ts';
import { SharedLookups } from '../util/shared-lookups.ts';
import { abortable } from '../util/time.ts';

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

/** Rereads the file every minute, as a mounted token is rotated. While it cannot be read, the last token serves. */
async function tokenFileAuthenticator(tokenFile: string, token: string | undefined): Promise<Authenticator> {
  let latest: Credential['headers'][string] = `Bearer ${token || readConfigFile(tokenFile, 'token file').toString()}`;
  const { FileAuth } = await import('@kubernetes/client-node/dist/file_auth.js');
  const fileAuth = new FileAuth();
  const user = { name: '', authProvider: { config: { tokenFile } } };
  return async (credential) => {
    await fileAuth.applyAuthentication(user, credential).catch(() => undefined);
    latest = credential.headers.Authorization ??= latest;
  };
}

/** A KubeConfig runs its plugin itself, so the wait for it can be ended, but not the process. */
async function delegateAuthenticator(delegate: KubeConfigLike, { timeout }: LoginOptions): Promise<Authenticator> {
  const user = (delegate as { getCurrentUser?(): unknown }).getCurrentUser?.();
  const plugin = asText(dig(user, 'exec', 'command') ?? dig(user, 'authProvider', 'config', 'exec', 'command'));
  if (plugin) (await import('./kuberc.ts')).permitPlugin(plugin);
  return async (credential) => {
    const late = new AbortController();
    const what = `The KubeConfig gave no credentials within ${timeout / 1000} s: check its credential plugin`;
    const deadline = setTimeout(() => late.abort(new ConfigError(what, { id: 'login-failed' })), timeout).unref();
    await abortable(delegate.applyToHTTPSOptions(credential), late.signal).finally(() => clearTimeout(deadline));
  };
}

/** `rejected` says that the server refused what the last authenticator gave. */
async function createAuthenticator(
  settings: Settings,
  options: LoginOptions,
  rejected: boolean,
): Promise<Authenticator> {
  const { identity, delegate } = settings;
  if (delegate) return delegateAuthenticator(delegate, options);
  if (identity.tokenFile) return tokenFileAuthenticator(identity.tokenFile, identity.token);
  if (identity.token) return ({ headers }) => void (headers.Authorization = `Bearer ${identity.token}`);
  if (identity.username)
    return (credential) => void (credential.auth = `${identity.username}:${identity.password ?? ''}`);
  // As with kubectl, a client certificate leaves the plugin unused.
  if (identity.exec && !identity.certData && !identity.certFile)
    return (await import('./exec-plugin.ts')).execAuthenticator(identity.exec, settings.endpoint, options);
  if (identity.authProvider?.name === 'oidc')
    return (await import('./oidc.ts')).oidcAuthenticator(identity, options.timeout, rejected);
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
  readonly #options: LoginOptions;
  #fixed: Credential;
  #authenticator: Authenticator | undefined;
  readonly #pending = new SharedLookups<Credential>();
  #generation = 0;

  constructor(settings: Settings, options: LoginOptions) {
    this.#settings = settings;
    this.#options = options;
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
      this.#options,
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
