// The only requests that destroy. The linter allows none elsewhere.
import { absentIfNotFound, type Address, type Call, type Resource } from '../api/resource.ts';
import type { EvictOptions } from '../api/types.ts';
import type { WireObject } from '../util/object.ts';

/** The gate's leave to destroy an object. */
export interface Permit {
  /** The object that was judged. No other of its name is touched. */
  readonly uid?: string | undefined;
  /** Whether the verdict still holds for a state that was read after it. */
  holdsFor(live: WireObject): boolean;
}

/** For an object that the caller has named or selected. Whatever that takes along is the caller's affair. */
export const NAMED: Permit = { holdsFor: () => true };

interface DeleteOptions extends Pick<EvictOptions, 'check' | 'gracePeriodSeconds'> {
  propagationPolicy?: string | undefined;
  preconditions?: { uid?: string | undefined; resourceVersion?: string | undefined } | undefined;
}

const preconditionsFor = ({ uid }: Permit, { preconditions }: DeleteOptions) =>
  uid === undefined ? preconditions : { ...preconditions, uid };

/** Resolves to the server's answer, or to undefined if there was no such object. */
export function sendDelete(
  permit: Permit,
  resource: Resource,
  address: Address,
  options: DeleteOptions,
  call: Call,
): Promise<WireObject | undefined> {
  const { check, propagationPolicy = 'Background', gracePeriodSeconds } = options;
  const preconditions = preconditionsFor(permit, options);
  resource.require('delete');
  // With a body, the server reads dryRun from there and not from the query.
  const body = { propagationPolicy, gracePeriodSeconds, preconditions, dryRun: check ? ['All'] : undefined };
  const request = {
    method: 'DELETE' as const,
    body,
    query: { dryRun: check ? 'All' : undefined },
    repeatable: preconditions?.uid !== undefined,
  };
  return resource.request(address, request, call).catch(absentIfNotFound);
}

export async function sendEviction(
  permit: Permit,
  resource: Resource,
  address: Address,
  options: EvictOptions,
  call: Call,
): Promise<void> {
  const { check, gracePeriodSeconds } = options;
  resource.require('eviction');
  const served = (await resource.session.discovery.read('/api/v1', undefined, call.signal))?.resources as
    { name: string; version?: string }[] | undefined;
  const version = served?.find(({ name }) => name === `${resource.kind.plural}/eviction`)?.version ?? 'v1';
  const body = {
    apiVersion: `policy/${version}`,
    kind: 'Eviction',
    metadata: address,
    deleteOptions: { gracePeriodSeconds, preconditions: preconditionsFor(permit, options) },
  };
  // Here 429 is a disruption budget's answer, which is for the caller to act on.
  await resource.send(
    address,
    { method: 'POST', subresource: 'eviction', body, query: { dryRun: check ? 'All' : undefined }, retries: 0 },
    call,
  );
}
