// What extensions need of the client beyond its public methods.
import { withoutSchema } from '../api/discovery.ts';
import { getSession } from '../api/session.ts';
import type { Kind } from '../schema/kind.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { Target } from '../util/text.ts';
import type { Cluster } from './cluster-types.ts';

export { buildResult, diffSides } from '../apply/result/diff.ts';
export { parseLooseObjects, readLooseObjects, readLooseStream } from '../manifest/loose.ts';
export { assertDescriptor } from '../schema/kind.ts';
export { toProblem, unknownFields } from '../schema/unknown-fields.ts';
export { snakeCase } from '../schema/names.ts';

/** As `cluster.discover`, but by any name that kubectl takes, and with no schema until one is needed. */
export const findKind = async (cluster: Cluster, target: Target): Promise<Kind<KubernetesObject>> =>
  withoutSchema(await getSession(cluster).discovery.find(target, true)) as Kind<KubernetesObject>;

/** Aborts when the connection is closed. */
export const connectionClosed = (cluster: Cluster): AbortSignal => getSession(cluster).transport.closed;

/** What a connection was made from, less its credentials. */
export const describeConnection = (cluster: Cluster) => getSession(cluster).transport.description;
