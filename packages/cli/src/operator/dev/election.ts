// Two copies of an operator keep out of each other's way only if they contend for the Lease in the same namespace.
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, ForbiddenError, NotFoundError, type Cluster, type KubernetesObject } from '@perkind/core';
import { asText, dig } from '@perkind/core/json';
import { printWarnings } from '../../terminal.ts';

/** Milliseconds by which a holder's clock may be behind this one. */
const CLOCK_SKEW = 60_000;
/** Milliseconds in which a replica takes a free Lease: two of its tries. */
const TIME_TO_LEAD = 5000;

const LEASE = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' };
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' };
const ROLE_BINDING = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding' };
const CLUSTER_ROLE_BINDING = { ...ROLE_BINDING, kind: 'ClusterRoleBinding' };
const POD = { apiVersion: 'v1', kind: 'Pod' };

export interface Election {
  namespace: string;
  /** The namespaces in which a copy was found. */
  copies: string[];
  /** If not, the user may not look for copies. */
  seesAllNamespaces: boolean;
}

/** Each is a list of namespaces. */
interface Copies {
  /** Where it has its account and its rights, though it may be scaled to zero. */
  installed: string[];
  /** Also where somebody holds its Lease. */
  all: string[];
}

interface Search {
  name: string;
  /** The one that the user has named. */
  namespace: string | undefined;
  signal: AbortSignal;
}

const apiOf = async (cluster: Cluster, type: typeof LEASE) =>
  cluster.api(await cluster.discover({ ...type, schema: false }));

function isHeld(lease: KubernetesObject): boolean {
  const renewed = Date.parse(asText(dig(lease, 'spec', 'renewTime')) ?? '');
  const duration = Number(dig(lease, 'spec', 'leaseDurationSeconds')) * 1000;
  return Boolean(dig(lease, 'spec', 'holderIdentity')) && Date.now() < renewed + duration + CLOCK_SKEW;
}

async function findCopies(cluster: Cluster, { name, signal }: Search): Promise<Copies> {
  const named = { allNamespaces: true, fieldSelector: `metadata.name=${name}`, signal };
  const leases = await Array.fromAsync((await apiOf(cluster, LEASE)).list(named));
  const leading = leases.filter(isHeld).map(({ metadata }) => metadata.namespace ?? '');
  const bindings = await apiOf(cluster, ROLE_BINDING);
  const clusterBindings = await apiOf(cluster, CLUSTER_ROLE_BINDING);
  const installed: string[] = [];
  for await (const { metadata } of (await apiOf(cluster, ACCOUNT)).list(named)) {
    // Anything may have an account of that name, but only the operator has such a binding.
    const { namespace = '' } = metadata;
    const binding = `operator:${namespace}:${name}`;
    const found =
      (await bindings.find({ name: binding, namespace }, { signal })) ??
      (await clusterBindings.find({ name: binding }, { signal }));
    if (found) installed.push(namespace);
  }
  return { installed, all: [...new Set([...installed, ...leading])] };
}

/** A running pod goes first. One that does not take a free Lease may hold no election, and reconcile all the same. */
async function giveWayToPods(cluster: Cluster, namespace: string, { name, signal }: Search): Promise<void> {
  const [leases, pods] = [await apiOf(cluster, LEASE), await apiOf(cluster, POD)];
  const fieldSelector = `spec.serviceAccountName=${name},status.phase=Running`;
  const deadline = performance.now() + TIME_TO_LEAD;
  for (;;) {
    const lease = await leases.find({ name, namespace }, { signal });
    if (lease && isHeld(lease)) return;
    const [pod] = await Array.fromAsync(pods.list({ namespace, fieldSelector, signal }));
    if (!pod) return;
    if (performance.now() > deadline)
      throw new ConfigError(
        `The pod ${namespace}/${pod.metadata.name} runs this operator, but does not take the Lease ${name}, ` +
          'so both might reconcile. Deploy a copy that holds an election, or scale that one to zero',
      );
    await sleep(TIME_TO_LEAD / 10, undefined, { signal });
  }
}

function chooseNamespace(cluster: Cluster, { installed, all }: Copies, { name, namespace }: Search): string {
  if (!all.length) return namespace ?? cluster.namespace;
  const chosen = namespace ?? (all.length === 1 ? all[0] : undefined);
  // A Lease with no installation beside it may be one that this command has left.
  const allowed = installed.length ? installed : all;
  if (chosen && allowed.includes(chosen)) return chosen;
  throw new ConfigError(
    `The operator ${name} is in ${allowed.join(' and ')}, and with a Lease anywhere else this copy would reconcile ` +
      'beside it. Name the namespace of the copy to take turns with, by --namespace',
  );
}

/** Where this copy must contend. It throws if it might reconcile beside another. */
export async function findElection(cluster: Cluster, search: Search): Promise<Election> {
  const copies = await findCopies(cluster, search).catch((error: unknown) => {
    if (!(error instanceof ForbiddenError)) throw error;
    const problem = `You may not look in all namespaces for a deployed copy of ${search.name}`;
    if (!search.namespace)
      throw new ConfigError(`${problem}. Name the namespace of its Lease by --namespace`, { cause: error });
    printWarnings([`${problem}, so only one in ${search.namespace} is waited for`]);
    return undefined;
  });
  const namespace = chooseNamespace(cluster, copies ?? { installed: [], all: [] }, search);
  if (copies?.all.length) await giveWayToPods(cluster, namespace, search);
  await cluster.request(`/api/v1/namespaces/${namespace}`, { signal: search.signal }).catch((error: unknown) => {
    if (error instanceof NotFoundError)
      throw new ConfigError(`There is no namespace ${namespace} for the Lease. Create it, or name one by --namespace`);
    if (!(error instanceof ForbiddenError)) throw error;
  });
  return { namespace, copies: copies?.all ?? [], seesAllNamespaces: copies !== undefined };
}

/** Gives the namespace in which a new copy has begun to lead, or undefined once the signal has aborted. */
export async function watchForCopies(
  cluster: Cluster,
  name: string,
  { namespace, copies }: Election,
  signal: AbortSignal,
): Promise<string | undefined> {
  const leases = await apiOf(cluster, LEASE);
  const known = new Set<string | undefined>([namespace, ...copies]);
  try {
    for await (const { type, object } of leases.watch({
      allNamespaces: true,
      fieldSelector: `metadata.name=${name}`,
      signal,
    }))
      if (type !== 'DELETED' && isHeld(object) && !known.has(object.metadata.namespace))
        return object.metadata.namespace;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return undefined;
}
