import { ConflictError, NotFoundError, type Cluster } from '../../index.ts';
import { stringifyJson } from '../../util/json.ts';
import type { WireMetadata } from '../../util/object.ts';

interface Lease {
  metadata: WireMetadata;
  spec?: {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
  };
}

export interface Candidate {
  name: string;
  namespace: string;
  identity: string;
  leaseDuration: number;
}

const microTime = () => new Date().toISOString().replace('Z', '000Z');

/** One contender's dealings with a Lease, as client-go's elector has them. Every write is a compare-and-swap. */
export class Contender {
  readonly #cluster: Cluster;
  readonly #candidate: Candidate;
  readonly #leases: string;
  #lease: Lease | undefined;
  /** Clocks differ, so a Lease has expired once we have seen it unchanged for its duration. */
  #seen = { spec: '', at: 0 };

  constructor(cluster: Cluster, candidate: Candidate) {
    [this.#cluster, this.#candidate] = [cluster, candidate];
    this.#leases = `/apis/coordination.k8s.io/v1/namespaces/${candidate.namespace}/leases`;
  }

  /** As last seen. */
  get holder(): string | undefined {
    return this.#lease?.spec?.holderIdentity || undefined;
  }

  /** Acquires or renews it. False if it is another's. */
  async hold(signal: AbortSignal): Promise<boolean> {
    const { identity } = this.#candidate;
    if (this.holder === identity && (await this.#claim(signal))) return true;
    await this.#read(signal);
    const hasExpired = performance.now() >= this.#seen.at + (this.#lease?.spec?.leaseDurationSeconds ?? 0) * 1000;
    return (!this.holder || this.holder === identity || hasExpired) && this.#claim(signal);
  }

  /** Lets the next contender have it at once. */
  async release(signal: AbortSignal): Promise<void> {
    await this.#read(signal);
    if (this.holder === this.#candidate.identity)
      await this.#write({ holderIdentity: '', leaseDurationSeconds: 1, renewTime: microTime() }, signal);
  }

  async #read(signal: AbortSignal): Promise<void> {
    const reading = this.#cluster.request<Lease>(`${this.#leases}/${this.#candidate.name}`, { signal, retries: 0 });
    this.#see(
      await reading.catch((error: unknown) =>
        error instanceof NotFoundError ? undefined : Promise.reject(error as Error),
      ),
    );
  }

  #see(lease: Lease | undefined): void {
    const spec = stringifyJson(lease?.spec ?? {});
    if (spec !== this.#seen.spec) this.#seen = { spec, at: performance.now() };
    this.#lease = lease;
  }

  #claim(signal: AbortSignal): Promise<boolean> {
    const { identity, leaseDuration } = this.#candidate;
    const leaseTransitions = this.#lease ? (this.#lease.spec?.leaseTransitions ?? 0) + 1 : 0;
    const taking = this.holder !== identity && { holderIdentity: identity, acquireTime: microTime(), leaseTransitions };
    return this.#write(
      { ...taking, leaseDurationSeconds: Math.ceil(leaseDuration / 1000), renewTime: microTime() },
      signal,
    );
  }

  /** False if somebody else was quicker. */
  async #write(changes: Lease['spec'], signal: AbortSignal): Promise<boolean> {
    const [old, { name }] = [this.#lease, this.#candidate];
    const body = { metadata: { name }, ...old, spec: { ...old?.spec, ...changes } };
    const request = { method: old ? 'PUT' : 'POST', body, signal, retries: 0 } as const;
    try {
      this.#see(await this.#cluster.request<Lease>(old ? `${this.#leases}/${name}` : this.#leases, request));
      return true;
    } catch (error) {
      if (error instanceof ConflictError || (old && error instanceof NotFoundError)) return false;
      throw error;
    }
  }
}
