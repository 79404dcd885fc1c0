import { ConfigError } from '../util/errors.ts';
import { bareHostname, isExemptBy } from '../util/no-proxy.ts';

export const isLoopback = (url: URL): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(bareHostname(url));

/** The proxy for a URL by kubectl's rules: loopback is never proxied, and NO_PROXY takes domains and CIDR ranges. */
export function proxyFromEnvironment(url: URL, env = process.env): string | undefined {
  const variable = (name: string) => env[name.toUpperCase()] || env[name];
  if (isLoopback(url) || isExemptBy(url, variable('no_proxy'))) return undefined;
  return variable(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
}

export function parseProxy(text: string): URL {
  const proxy = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!proxy || !['http:', 'https:', 'socks5:', 'socks5h:'].includes(proxy.protocol))
    throw new ConfigError('The proxy must be an http://, https:// or socks5:// URL');
  return proxy;
}

/** No tunnel was opened, so nothing has reached the server. */
export class ProxyError extends Error {
  /** The proxy refuses, and will do so again. */
  readonly isRefusal: boolean;

  constructor(proxy: URL, what: string, { isRefusal = false, cause }: { isRefusal?: boolean; cause?: unknown }) {
    // Its URL may hold a password.
    super(`the proxy ${proxy.protocol}//${proxy.host} ${what}`, { cause });
    this.isRefusal = isRefusal;
  }
}
