import { net } from './builtins.ts';

export const bareHostname = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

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

/** Whether a list in the form of NO_PROXY covers a URL. */
export const isExemptBy = (url: URL, noProxy = ''): boolean =>
  (noProxy.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => isExempt(url, entry));
