import { ConfigError, type Cluster } from '@perkind/core';
import { readClusterSpec } from './cluster.ts';
import { saveSnapshot } from './snapshot.ts';
import { findSpec } from './spec.ts';
import { isVersion } from './versions.ts';

/** Saves the spec of a server, or of a version of Kubernetes, as a snapshot. */
export async function pullSnapshot(source: Cluster | string, out?: string) {
  if (typeof source === 'string' && !isVersion(source))
    throw new ConfigError(
      `${source} is no version of Kubernetes, such as 1.36; with none, the cluster's spec is pulled`,
    );
  const spec = typeof source === 'string' ? await findSpec(source) : await readClusterSpec(source);
  const unreadable = 'unreadable' in spec ? [...spec.unreadable] : [];
  return {
    folder: await saveSnapshot(spec, out),
    version: spec.version,
    warnings: unreadable.map(([group, why]) => `Could not read the group ${group}: ${why}`),
  };
}
