import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Duplex } from 'node:stream';
import { loadHttp, loadHttps, net } from '../util/builtins.ts';
import { anySignal } from '../util/time.ts';
import { parseProxy, proxyFromEnvironment } from './proxy.ts';
import type { Trust } from './trust.ts';

/** Node drops an address of a dual-stack host after 250 ms, less than a distant server or one lost packet takes. */
const ADDRESS_TIMEOUT = 2500;

export interface AgentRequestOptions extends RequestOptions {
  /** Says when the request no longer waits for its tunnel, which Node does not tell an agent. */
  abandoned?: () => AbortSignal;
}

interface AgentsOptions {
  trust: Trust;
  /** Undefined for the environment's, and empty for none. */
  proxyUrl?: string | undefined;
  /** For the tunnel of a request that has no deadline of its own. */
  timeout: number;
}

/** Keeps connections alive, direct or through a proxy. Idle ones do not keep the process running. */
export class Agents {
  readonly #options: AgentsOptions;
  readonly #agents = new Map<string, Agent>();
  readonly #closing = new AbortController();

  constructor(options: AgentsOptions) {
    this.#options = options;
  }

  get trust(): Trust {
    return this.#options.trust;
  }

  proxyFor(url: URL): URL | undefined {
    const text = this.#options.proxyUrl ?? proxyFromEnvironment(url);
    return text ? parseProxy(text) : undefined;
  }

  agentFor(url: URL): Agent {
    const agent = this.#agents.get(url.origin) ?? this.#create(url);
    this.#agents.set(url.origin, agent);
    return agent;
  }

  close(): void {
    this.#closing.abort(new Error('the connection has been closed'));
    for (const agent of this.#agents.values()) agent.destroy();
  }

  #create(url: URL): Agent {
    const isSecure = url.protocol === 'https:';
    const autoSelectFamilyAttemptTimeout = Math.max(net.getDefaultAutoSelectFamilyAttemptTimeout(), ADDRESS_TIMEOUT);
    const agent: Agent = new (isSecure ? loadHttps() : loadHttp()).Agent({
      keepAlive: true,
      autoSelectFamilyAttemptTimeout,
    });
    const connect = agent.createConnection.bind(agent);
    const secure = (options: RequestOptions, socket?: Duplex) =>
      connect({ ...options, ...this.trust.tlsOptions(options.host ?? '', options), socket } as RequestOptions);
    const proxy = this.proxyFor(url);
    if (!proxy)
      return isSecure ? Object.assign(agent, { createConnection: (to: RequestOptions) => secure(to) }) : agent;

    const proxyTrust = this.trust.forProxy();
    const connectThroughProxy = async (options: AgentRequestOptions) => {
      const target = { host: options.host ?? '', port: Number(options.port), autoSelectFamilyAttemptTimeout };
      const abandoned = options.abandoned?.() ?? AbortSignal.timeout(this.#options.timeout);
      const { openTunnel } = await import('./tunnel.ts');
      const socket = await openTunnel(proxy, target, proxyTrust, anySignal(abandoned, this.#closing.signal));
      try {
        return isSecure ? secure(options, socket) : socket;
      } catch (error) {
        socket.destroy();
        throw error;
      }
    };
    return Object.assign(agent, {
      createConnection(options: RequestOptions, done: (error: unknown, socket?: Duplex | null) => void) {
        connectThroughProxy(options).then((socket) => done(null, socket), done);
      },
    });
  }
}
