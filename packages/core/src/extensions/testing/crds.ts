import { ConfigError, PerkindError, type Cluster, type EnsureAllOptions } from '../../index.ts';
import { scanObjects } from '../../manifest.ts';
import { dig } from '../../util/json.ts';
import { poll } from '../../util/retry.ts';
import type { StartClusterOptions } from './types.ts';

const SERVE_TIMEOUT = 60_000;

interface Crd {
  spec: { group: string; names: { kind: string }; versions?: { name: string; served: boolean }[] };
}

export const isCrd = (object: unknown): object is Crd => dig(object, 'kind') === 'CustomResourceDefinition';

export async function readCrds(sources: StartClusterOptions['crds'] = []): Promise<Crd[]> {
  const crds: Crd[] = [];
  for (const source of [sources].flat() as unknown[]) {
    if (typeof source === 'string' || source instanceof URL) {
      const found = ((await Array.fromAsync(scanObjects(source))) as unknown[]).filter(isCrd);
      if (!found.length) throw new ConfigError(`startCluster: crds: ${String(source)} has no CustomResourceDefinition`);
      crds.push(...found);
    } else if (isCrd(source)) crds.push(source);
    else throw new ConfigError('startCluster: crds takes paths, and objects of the kind CustomResourceDefinition');
  }
  return crds;
}

/** Each as `apiVersion kind`. */
export const servedKinds = (crds: readonly object[]): string[] =>
  (crds as Crd[]).flatMap(({ spec: { group, names, versions = [] } }) =>
    versions.filter(({ served }) => served).map(({ name }) => `${group}/${name} ${names.kind}`),
  );

/** Resolves once discovery lists them, which is a little after they are established. */
export async function installCrds(cluster: Cluster, crds: object[], options: EnsureAllOptions = {}): Promise<void> {
  if (!crds.length) return;
  const { results } = await cluster.ensureAll(crds, { ...options, wait: { timeout: SERVE_TIMEOUT } });
  let awaited = servedKinds(results.map(({ object }) => object as object));
  async function areListed() {
    const served = new Set((await cluster.kinds()).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
    awaited = awaited.filter((kind) => !served.has(kind));
    return !awaited.length;
  }
  if (!(await poll(areListed, { timeout: SERVE_TIMEOUT, interval: 100 })))
    throw new PerkindError(`The test cluster does not list ${awaited.join(', ')}`);
}
