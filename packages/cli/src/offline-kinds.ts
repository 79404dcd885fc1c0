import { ConfigError, type KubernetesObject } from '@perkind/core';
import type { Found } from '@perkind/generator';
import { findConfig } from './find-config.ts';
import { printWarnings } from './terminal.ts';

export interface SchemaSources {
  kubeVersion?: string;
  spec?: string[];
  crd?: string[];
  config?: string;
}

/** Finds kinds with no cluster: in a version's spec, in those that are given, and last among the project's custom kinds. */
export async function offlineKinds(
  flags: SchemaSources,
  objects: KubernetesObject[],
): Promise<(object: KubernetesObject) => Promise<Found>> {
  const { bundledVersions, catalogFinder, isVersion, loadSources, readConfig, withProjectKinds } =
    await import('@perkind/generator');
  const { kubeVersion = bundledVersions().at(-1) ?? '', spec = [], crd } = flags;
  if (!isVersion(kubeVersion))
    throw new ConfigError('--kube-version takes a version, such as 1.36; give a path to --spec');
  const warn = (warning: string) => printWarnings([warning]);
  // A snapshot of a whole cluster stands alone, or kinds that the cluster lacks would pass.
  const standsAlone =
    spec.length > 0 && !flags.kubeVersion && (await loadSources({ spec }, warn)).kinds.some(({ group }) => !group);
  const sources = await loadSources({ spec: standsAlone ? spec : [...spec, kubeVersion], crd }, warn);
  const label = `Kubernetes ${sources.version ?? kubeVersion}`;
  const find = catalogFinder(sources, label, objects, warn);

  const configFile = findConfig(flags);
  let findInProject: typeof find | undefined;
  return async (object) => {
    const found = find(object);
    if (!configFile || (found && !('problem' in found))) return found;
    // A project may have hundreds of CRDs, which most runs do not need.
    findInProject ??= catalogFinder(
      await withProjectKinds(sources, await readConfig(configFile), warn),
      label,
      objects,
      () => undefined,
    );
    return findInProject(object);
  };
}
