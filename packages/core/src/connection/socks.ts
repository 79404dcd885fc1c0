import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import { SocksProxyAgent } from 'socks-proxy-agent';

/** The library hides an IP address from TLS, which would then check the certificate against "localhost". */
export class SocksAgent extends SocksProxyAgent {
  override connect(...[request, options]: Parameters<SocksProxyAgent['connect']>) {
    const name = ('servername' in options && options.servername) || (options.host ?? '');
    const identity = { checkServerIdentity: (_: string, peer: PeerCertificate) => checkServerIdentity(name, peer) };
    return super.connect(request, { ...options, ...identity });
  }
}
