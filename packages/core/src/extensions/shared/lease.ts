import { hostname } from 'node:os';
import { ConflictError, NotFoundError, type Cluster } from '../../entry/client.ts';
import type { WireMetadata } from '../../util/object.ts';

/** The RBAC rules for holding the Lease of this name. A create cannot be limited to a name. */
export function leaseRules(name: string) {
  const leases = () => ({ apiGroups: ['coordination.k8s.io'], resources: ['leases'] });
  return {
    create: { ...leases(), verbs: ['create'] },
    hold: { ...leases(), verbs: ['get', 'update'], resourceNames: [name] },
  };
}

export interface LeaseSpec {
  holderIdentity?: string;
  leaseDurationSeconds?: number;
  acquireTime?: string;
  renewTime?: string;
  leaseTransitions?: number;
}

export interface Lease {
  metadata: WireMetadata;
  spec?: LeaseSpec;
}

export interface LeaseOptions {
  name: string;
  namespace: string;
  /** What changes for as long as the holder is alive. */
  heartbeat: (lease: Lease) => string | undefined;
  /** In place of the connection's. */
  retries?: number;
}

/** No two holders have the same. */
export const newIdentity = (): string => `${hostname()}_${crypto.randomUUID()}`;

/** The fields that each write of a holder sets. `duration` is in milliseconds. */
export const renewal = (duration: number) => ({
  leaseDurationSeconds: Math.ceil(duration / 1000),
  renewTime: new Date().toISOString().replace('Z', '000Z'),
});

/** Reads and writes one Lease. Every write is a compare-and-swap over the state that was last seen. */
export class LeaseClient {
  readonly #cluster: Cluster;
  readonly #options: LeaseOptions;
  readonly #collection: string;
  #lease: Lease | undefined;
  /** Clocks differ, so a Lease has expired once we have seen it unchanged for its duration. */
  #lastChange: { heartbeat: string | undefined; seenAt: number } = { heartbeat: undefined, seenAt: 0 };

  constructor(cluster: Cluster, options: LeaseOptions) {
    this.#cluster = cluster;
    this.#options = options;
    this.#collection = `/apis/coordination.k8s.io/v1/namespaces/${options.namespace}/leases`;
  }

  /** As last read or written. Undefined before that, and if there is none. */
  get lease(): Lease | undefined {
    return this.#lease;
  }

  get holder(): string | undefined {
    return this.#lease?.spec?.holderIdentity || undefined;
  }

  /** Whether, as last seen, it is free, has expired, or is this identity's already. */
  isAvailableTo(identity: string): boolean {
    if (!this.holder || this.holder === identity) return true;
    const duration = (this.#lease?.spec?.leaseDurationSeconds ?? 0) * 1000;
    return performance.now() >= this.#lastChange.seenAt + duration;
  }

  async read(signal: AbortSignal | undefined): Promise<Lease | undefined> {
    const { name, retries } = this.#options;
    try {
      this.#observe(await this.#cluster.request<Lease>(`${this.#collection}/${name}`, { signal, retries }));
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
      this.#observe(undefined);
    }
    return this.#lease;
  }

  /** Creates the Lease, or replaces the spec of the state that was last seen. False if somebody else was quicker. */
  async write(spec: LeaseSpec, signal: AbortSignal | undefined): Promise<boolean> {
    const { name, retries } = this.#options;
    const old = this.#lease;
    const body = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: old?.metadata ?? { name }, spec };
    const path = old ? `${this.#collection}/${name}` : this.#collection;
    try {
      this.#observe(await this.#cluster.request<Lease>(path, { method: old ? 'PUT' : 'POST', body, signal, retries }));
      return true;
    } catch (error) {
      if (error instanceof ConflictError || (old && error instanceof NotFoundError)) return false;
      throw error;
    }
  }

  #observe(lease: Lease | undefined): void {
    const heartbeat = lease && this.#options.heartbeat(lease);
    if (heartbeat !== this.#lastChange.heartbeat) this.#lastChange = { heartbeat, seenAt: performance.now() };
    this.#lease = lease;
  }
}
