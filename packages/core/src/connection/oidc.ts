import { ConfigError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import { errorMessage } from '../util/text.ts';
import { fs } from '../util/builtins.ts';
import type { Authenticator } from './authenticator.ts';
import { pem } from './config-files.ts';
import { exchange } from './exchange.ts';
import type { Identity } from './kubeconfig.ts';
import { createAgent } from './proxy.ts';

type OidcConfig = Record<string, string | undefined>;

function expiresSoon(token = ''): boolean {
  try {
    const claims: unknown = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
    return Number(dig(claims, 'exp')) * 1000 < Date.now() + 10_000;
  } catch {
    return true;
  }
}

async function askIssuer(
  config: OidcConfig,
  address: string,
  timeout: number,
  form?: Record<string, string>,
): Promise<unknown> {
  const url = new URL(address);
  if (url.protocol !== 'https:') throw new Error(`${url.origin} is not https`);
  const ca = pem(
    config['idp-certificate-authority-data'],
    config['idp-certificate-authority'],
    "issuer's certificate authority",
  );
  const agent = await createAgent(url);
  const post = form && { method: 'POST', headers: { 'Content-Type': 'application/x-www-form-urlencoded' } };
  try {
    const options = { agent, ca, path: url.pathname + url.search, ...post };
    const { status, text } = await exchange(url, options, {
      body: form && new URLSearchParams(form).toString(),
      timeout,
    });
    if (status !== 200) throw new Error(`HTTP ${status} ${/"error":\s*"(\w+)"/.exec(text)?.[1] ?? ''}`);
    if (!text.trimStart().startsWith('{')) throw new Error('the answer is not JSON');
    return JSON.parse(text);
  } finally {
    agent.destroy();
  }
}

/** An issuer may accept a refresh token only once, so the new one goes where kubectl will look for it. */
function save(file: string, previous: OidcConfig, fresh: OidcConfig): void {
  const replace = (text: string, key: string) => {
    const [from, to] = [previous[key], fresh[key]];
    return from && to && /^[\w.~+/=-]+$/.test(to) ? text.replaceAll(from, to) : text;
  };
  try {
    fs.writeFileSync(file, ['id-token', 'refresh-token'].reduce(replace, fs.readFileSync(file, 'latin1')), 'latin1');
  } catch (error) {
    process.emitWarning(`The refreshed OIDC tokens were not saved: ${errorMessage(error)}`, 'PerkindWarning');
  }
}

async function refresh(config: OidcConfig, timeout: number): Promise<OidcConfig> {
  const { 'idp-issuer-url': issuer, 'client-id': id, 'client-secret': secret, 'refresh-token': token } = config;
  if (!issuer || !id || !token) throw new Error('the kubeconfig lacks idp-issuer-url, client-id or refresh-token');
  const discovery = await askIssuer(config, `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, timeout);
  const form = {
    grant_type: 'refresh_token',
    refresh_token: token,
    client_id: id,
    ...(secret && { client_secret: secret }),
  };
  const granted = await askIssuer(config, String(dig(discovery, 'token_endpoint')), timeout, form);
  if (!dig(granted, 'id_token')) throw new Error('the issuer gave no id_token');
  return {
    'id-token': asText(dig(granted, 'id_token')),
    'refresh-token': asText(dig(granted, 'refresh_token')) ?? token,
  };
}

/** The `oidc` auth-provider. client-node's sends no client secret and saves no refreshed token, so it is not used. */
export function oidcAuthenticator({ authProvider, file }: Identity, timeout: number, rejected: boolean): Authenticator {
  const config = authProvider?.config ?? {};
  let isStale = rejected && Boolean(config['refresh-token']);
  return async ({ headers }) => {
    if (isStale || expiresSoon(config['id-token'])) {
      const fresh = await refresh(config, timeout).catch((error: unknown) => {
        throw new ConfigError(`The OIDC token could not be refreshed (${errorMessage(error).trim()}): log in again`);
      });
      if (file) save(file, config, fresh);
      Object.assign(config, fresh);
      isStale = false;
    }
    headers.Authorization = `Bearer ${config['id-token']}`;
  };
}
