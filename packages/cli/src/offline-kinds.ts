import { ConfigError, type KubernetesObject } from '@perkind/core';
import type { Found } from '@perkind/generator';
import { printWarnings } from './terminal.ts';

export interface SchemaSources {
  kubeVersion?: string;
  spec?: string[];
  crd?: string[];
}

/** Finds kinds with no cluster, in the bundled specs and the given ones. */
export async function offlineKinds(
  flags: SchemaSources,
  objects: KubernetesObject[],
): Promise<(object: KubernetesObject) => Found> {
  const { bundledVersions, catalogFinder, isVersion, loadSources } = await import('@perkind/generator');
  const { kubeVersion = bundledVersions().at(-1) ?? '', spec = [], crd } = flags;
  if (!isVersion(kubeVersion))
    throw new ConfigError('--kube-version takes a version, such as 1.36; give a path to --spec');
  const warn = (warning: string) => printWarnings([warning]);
  // A snapshot of a whole cluster stands alone, or kinds that the cluster lacks would pass.
  const standsAlone =
    spec.length > 0 && !flags.kubeVersion && (await loadSources({ spec }, warn)).kinds.some(({ group }) => !group);
  const sources = await loadSources({ spec: standsAlone ? spec : [...spec, kubeVersion], crd }, warn);
  return catalogFinder(sources, `Kubernetes ${sources.version ?? kubeVersion}`, objects, warn);
}
