import type { Agent } from 'node:http';
import { ConfigError } from '../util/errors.ts';
import { http, https, net } from '../util/builtins.ts';

export const bareHostname = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

export const isLoopback = (url: URL): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(bareHostname(url));

function isExempt(url: URL, entry: string): boolean {
  const host = bareHostname(url);
  if (entry === '*' || entry === host) return true;
  const [address = '', bits] = entry.split('/');
  if (bits !== undefined) {
    if (!net.isIP(address) || net.isIP(address) !== net.isIP(host)) return false;
    const family = net.isIPv6(host) ? 'ipv6' : 'ipv4';
    const block = new net.BlockList();
    block.addSubnet(address, Number(bits), family);
    return block.check(host, family);
  }
  const [, name = '', port] = /^\*?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  return name === url.hostname || host.endsWith(name.startsWith('.') ? name : `.${name}`);
}

export const isExemptBy = (url: URL, noProxy = ''): boolean =>
  (noProxy.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => isExempt(url, entry));

/** The proxy for a URL by kubectl's rules: loopback is never proxied, and NO_PROXY takes domains and CIDR ranges. */
export function proxyFromEnvironment(url: URL, env = process.env): string | undefined {
  const variable = (name: string) => env[name.toUpperCase()] || env[name];
  if (isLoopback(url) || isExemptBy(url, variable('no_proxy'))) return undefined;
  return variable(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
}

/** An agent that keeps its connections alive. Idle ones do not keep the process running. */
export async function createAgent(url: URL, proxyUrl = proxyFromEnvironment(url)): Promise<Agent> {
  const options = { keepAlive: true };
  const isSecure = url.protocol === 'https:';
  if (!proxyUrl) return isSecure ? new https.Agent(options) : new http.Agent(options);

  const proxy = URL.parse(proxyUrl.includes('://') ? proxyUrl : `http://${proxyUrl}`);
  if (proxy?.protocol === 'socks5:' || proxy?.protocol === 'socks5h:') {
    // As with kubectl, the proxy resolves the server's name.
    return new (await import('./socks.ts')).SocksAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), options);
  }
  if (proxy?.protocol !== 'http:' && proxy?.protocol !== 'https:')
    throw new ConfigError('The proxy must be an http://, https:// or socks5:// URL');
  const { HttpProxyAgent, HttpsProxyAgent } = await import('hpagent');
  return new (isSecure ? HttpsProxyAgent : HttpProxyAgent)({ ...options, proxy });
}
