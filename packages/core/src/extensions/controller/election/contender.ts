import type { Cluster } from '../../../index.ts';
import { stringifyJson } from '../../../util/json.ts';
import { LeaseClient, renewal, type Lease } from '../../shared/lease.ts';

export interface Candidate {
  name: string;
  namespace: string;
  identity: string;
  leaseDuration: number;
}

const heartbeat = ({ spec }: Lease) => stringifyJson(spec ?? {});

/** One contender in an election. It treats the Lease as client-go's elector does, so the two can take part in the same. */
export class Contender {
  readonly #client: LeaseClient;
  readonly #candidate: Candidate;

  constructor(cluster: Cluster, candidate: Candidate) {
    const { name, namespace } = candidate;
    this.#client = new LeaseClient(cluster, { name, namespace, heartbeat, retries: 0 });
    this.#candidate = candidate;
  }

  /** As last seen. */
  get holder(): string | undefined {
    return this.#client.holder;
  }

  /** Acquires or renews it. False if it is another's. */
  async hold(signal: AbortSignal): Promise<boolean> {
    const { identity } = this.#candidate;
    if (this.holder === identity && (await this.#claim(signal))) return true;
    await this.#client.read(signal);
    return this.#client.isAvailableTo(identity) && this.#claim(signal);
  }

  /** Lets the next contender have it at once. */
  async release(signal: AbortSignal): Promise<void> {
    const lease = await this.#client.read(signal);
    if (this.holder !== this.#candidate.identity) return;
    await this.#client.write({ ...lease?.spec, holderIdentity: '', ...renewal(1000) }, signal);
  }

  #claim(signal: AbortSignal): Promise<boolean> {
    const { identity, leaseDuration } = this.#candidate;
    const { lease } = this.#client;
    const spec = { ...lease?.spec, ...renewal(leaseDuration) };
    if (this.holder !== identity) {
      spec.holderIdentity = identity;
      spec.acquireTime = spec.renewTime;
      spec.leaseTransitions = lease ? (spec.leaseTransitions ?? 0) + 1 : 0;
    }
    return this.#client.write(spec, signal);
  }
}
