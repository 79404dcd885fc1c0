import type { Cluster } from '../client/cluster-types.ts';
import type { Kind } from '../schema/kind.ts';
import type { WireObject } from '../util/object.ts';

export interface MemoryClusterOptions {
  /**
   * What it holds at first, as `define` gives it or a server has stored it. A status is kept.
   * @default []
   * @example [define(ConfigMap, { metadata: { name: 'settings' } })]
   */
  objects?: Iterable<object> | undefined;
  /**
   * Kinds whose CRD it lacks. Any other kind is served.
   * @default []
   * @example { notServed: [Certificate] }
   */
  notServed?: readonly Kind[] | undefined;
  /**
   * Whether a request is allowed, in the terms of RBAC. `resource` is such as `pods` or `pods/status`.
   * @default all are
   * @example { allows: ({ verb }) => verb !== 'delete' }
   */
  allows?: (access: { verb: string; group: string; resource: string; namespace?: string; name?: string }) => boolean;
}

export interface MemoryCluster extends Cluster {
  /** A copy of all that it holds, in wire names. */
  objects(): WireObject[];
}
