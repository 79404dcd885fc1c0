import { ConfigError, toWire, ValidationError, type Kind, type KubernetesObject } from '@perkind/core';
import {
  apiVersionOf,
  byPreference,
  catalogOfCrd,
  compileKind,
  didYouMean,
  gvkKey,
  splitApiVersion,
  targetOf,
  type CatalogKind,
} from '@perkind/core/internal';
import type { Command } from 'commander';
import { collect } from './flags.ts';
import { printWarnings } from './terminal.ts';

export interface SchemaFlags {
  kubeVersion?: string;
  spec?: string[];
  crd?: string[];
}

export const withSchemaFlags = (command: Command): Command =>
  command
    .option('--kube-version <version>', 'a bundled version of Kubernetes, such as 1.31 (default: the newest)')
    .option('--spec <path>', 'a snapshot or OpenAPI file with more kinds (repeatable)', collect)
    .option('--crd <path>', 'CRD files or folders; CRDs among the manifests count too (repeatable)', collect);

/** The kind of an object; undefined if only a CRD that was not given could tell; or why no cluster would serve it. */
export type KindFinder = (object: KubernetesObject) => Kind | undefined | { problem: string };

/** Finds kinds with no cluster, in the bundled specs and the given ones. */
export async function offlineKinds(flags: SchemaFlags, objects: KubernetesObject[]): Promise<KindFinder> {
  const { bundledVersions, isVersion, loadSources } = await import('@perkind/generator');
  const { kubeVersion = bundledVersions().at(-1) ?? '', spec = [], crd } = flags;
  if (!isVersion(kubeVersion)) throw new ConfigError(`--kube-version takes one of ${bundledVersions().join(', ')}`);
  // A snapshot of a whole cluster stands alone, or kinds that the cluster lacks would pass.
  const warn = (warning: string) => printWarnings([warning]);
  const given = spec.length && !flags.kubeVersion ? await loadSources({ spec, crd }, warn) : undefined;
  const { kinds, definitions, version } = given?.kinds.some(({ group }) => !group)
    ? given
    : await loadSources({ spec: [...spec, kubeVersion], crd }, warn);

  const compiled = new Map<CatalogKind, Kind>();
  const compile = (kind: CatalogKind) =>
    compiled.set(kind, compiled.get(kind) ?? compileKind(kind, definitions)).get(kind);

  const find: KindFinder = (object) => {
    const { apiVersion, kind } = targetOf(object);
    const named = kinds
      .filter((known) => known.kind === kind)
      .sort((a, b) => byPreference(a.version, b.version) || a.group.length - b.group.length);
    const found =
      named.find((known) => apiVersionOf(known) === apiVersion) ??
      named.find((known) => !apiVersion || known.version === apiVersion);
    if (found) return compile(found);
    const { group } = splitApiVersion(apiVersion ?? '');
    if (group.includes('.') && !kinds.some((known) => known.group === group && (!known.custom || known.kind === kind)))
      return undefined;
    const remedy = named.length
      ? `; it has it at ${named.map(apiVersionOf).join(', ')}`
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
    if (!crdKind || 'problem' in crdKind) continue;
    try {
      const catalog = catalogOfCrd(toWire(crdKind, object), definitions);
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
