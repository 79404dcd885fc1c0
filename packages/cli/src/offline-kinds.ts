import { ConfigError, toWire, ValidationError, type Kind, type KubernetesObject } from '@perkind/core';
import { readTarget } from '@perkind/core/manifest';
import {
  byPreference,
  catalogFromCrd,
  compileKind,
  didYouMean,
  formatApiVersion,
  gvkKey,
  splitApiVersion,
  type CatalogKind,
} from '@perkind/core/spec';
import { printWarnings } from './terminal.ts';

export interface SchemaSources {
  kubeVersion?: string;
  spec?: string[];
  crd?: string[];
}

/** The kind of an object; undefined if only a CRD that was not given could tell; or why no cluster would serve it. */
export type Found = Kind | undefined | { problem: string };

/** Finds kinds with no cluster, in the bundled specs and the given ones. */
export async function offlineKinds(flags: SchemaSources, objects: KubernetesObject[]) {
  const { bundledVersions, isVersion, loadSources } = await import('@perkind/generator');
  const { kubeVersion = bundledVersions().at(-1) ?? '', spec = [], crd } = flags;
  if (!isVersion(kubeVersion))
    throw new ConfigError('--kube-version takes a version, such as 1.36; give a path to --spec');
  const warn = (warning: string) => printWarnings([warning]);
  // A snapshot of a whole cluster stands alone, or kinds that the cluster lacks would pass.
  const standsAlone =
    spec.length > 0 && !flags.kubeVersion && (await loadSources({ spec }, warn)).kinds.some(({ group }) => !group);
  const { kinds, definitions, version } = await loadSources(
    { spec: standsAlone ? spec : [...spec, kubeVersion], crd },
    warn,
  );

  const compiled = new Map<CatalogKind, Kind>();
  const compile = (kind: CatalogKind) =>
    compiled.set(kind, compiled.get(kind) ?? compileKind(kind, definitions)).get(kind);

  const find = (object: KubernetesObject): Found => {
    const { apiVersion, kind } = readTarget(object);
    const named = kinds
      .filter((known) => known.kind === kind)
      .sort((a, b) => byPreference(a.version, b.version) || a.group.length - b.group.length);
    // As in a set: a whole apiVersion decides, then the core group, and a name that several groups have is refused.
    const exact = named.find((known) => formatApiVersion(known) === (apiVersion ?? 'v1'));
    const likely = exact ? [exact] : named.filter((known) => !apiVersion || known.version === apiVersion);
    if (new Set(likely.map(({ group }) => group)).size > 1)
      return { problem: `its apiVersion must be given in full, as one of ${likely.map(formatApiVersion).join(', ')}` };
    if (likely[0]) return compile(likely[0]);
    const { group } = splitApiVersion(apiVersion ?? '');
    if (group.includes('.') && !kinds.some((known) => known.group === group && (!known.custom || known.kind === kind)))
      return undefined;
    const remedy = named.length
      ? `; it has it at ${named.map(formatApiVersion).join(', ')}`
      : didYouMean(
          kind,
          kinds.map((known) => known.kind),
        );
    return {
      problem: `Kubernetes ${version ?? kubeVersion} has no ${kind}${apiVersion ? ` at ${apiVersion}` : ''}${remedy}`,
    };
  };

  for (const object of objects.filter(({ kind }) => kind === 'CustomResourceDefinition')) {
    const crdKind = find(object);
    if (!crdKind || 'problem' in crdKind || crdKind.custom) continue;
    try {
      const catalog = catalogFromCrd(toWire(crdKind, object), definitions);
      const replaced = new Set(catalog.kinds.map(gvkKey));
      kinds.splice(0, kinds.length, ...kinds.filter((kind) => !replaced.has(gvkKey(kind))), ...catalog.kinds);
      Object.assign(definitions, catalog.definitions);
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      warn(error.message);
    }
  }
  return find;
}
