// The CRDs of a cluster that others use: they are created or extended, and nothing is taken from them.
import { ConfigError, type Cluster, type WireObject } from '@perkind/core';
import { asObject, asText, dig, sameJson } from '@perkind/core/json';
import { diffCrds, renderChanges } from '@perkind/generator';
import { resourceName } from '../../resource-name.ts';
import { print, printWarnings } from '../../terminal.ts';
import { withoutOwnConversion } from './without-conversion.ts';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

/** The labels and annotations by which a tool claims an object. */
const MANAGERS = {
  'applyset.kubernetes.io/part-of': 'an application',
  'meta.helm.sh/release-name': 'a Helm release',
  'argocd.argoproj.io/tracking-id': 'Argo CD',
  'kustomize.toolkit.fluxcd.io/name': 'Flux',
  'helm.toolkit.fluxcd.io/name': 'Flux',
  'olm.managed': 'OLM',
  'app.kubernetes.io/managed-by': 'another tool',
};

interface Write {
  crd: WireObject;
  live: WireObject | undefined;
}

export interface CrdPlan {
  warnings: string[];
  write(): Promise<void>;
}

const groupOf = (crd: WireObject) => asText(dig(crd, 'spec', 'group'));
const kindOf = (crd: WireObject) => `${asText(dig(crd, 'spec', 'names', 'kind'))}.${groupOf(crd)}`;

/** Those that have the name or the kind of one that is wanted. */
async function findInstalled(cluster: Cluster, wanted: WireObject[], signal: AbortSignal): Promise<WireObject[]> {
  const type = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', schema: false };
  const groups = new Set(wanted.map(groupOf));
  const inGroups: WireObject[] = [];
  for await (const { metadata } of cluster.api(await cluster.discover(type)).list({ metadataOnly: true, signal }))
    if (groups.has(metadata.name.replace(/^[^.]+\./, '')))
      inGroups.push(await cluster.request<WireObject>(`${CRDS}/${metadata.name}`, { signal }));
  return inGroups.filter((live) =>
    wanted.some((crd) => crd.metadata.name === live.metadata.name || kindOf(crd) === kindOf(live)),
  );
}

async function refuseBreaking(installed: WireObject[], crds: WireObject[]): Promise<void> {
  if (!installed.length) return;
  const changes = await diffCrds(installed, crds, (warning) => printWarnings([warning]));
  const breaking = changes.filter((change) => change.breaking);
  if (breaking.length)
    throw new ConfigError(
      `These changes of CRDs can break what is stored in the cluster, or who uses it, so nothing was written.\n\n` +
        `${renderChanges(breaking, 'text')}Take them back, or try them on a throw-away cluster by leaving out --context`,
    );
}

function refuseManaged({ metadata }: WireObject): void {
  const marks = { ...metadata.labels, ...metadata.annotations };
  const [mark, manager] = Object.entries(MANAGERS).find(([key]) => marks[key]) ?? [];
  if (mark)
    throw new ConfigError(
      `The CRD ${metadata.name} differs from yours, and is managed by ${manager} (${mark}: ${marks[mark]}), ` +
        'so nothing was written. Deploy the change that way, or try it on a throw-away cluster by leaving out --context',
    );
}

/** An update has only these fields, so that conversion and metadata stay. It fails unless the CRD is as it was judged. */
function send(cluster: Cluster, { crd, live }: Write, options: { dryRun?: 'All'; signal: AbortSignal }) {
  const { dryRun, signal } = options;
  const query = { dryRun, fieldManager: cluster.fieldManager };
  if (!live) return cluster.request<WireObject>(CRDS, { method: 'POST', body: crd, query, signal });
  const { name, resourceVersion } = live.metadata;
  const { names, versions } = asObject(crd.spec);
  const body = { metadata: { resourceVersion }, spec: { names, versions } };
  return cluster.request<WireObject>(`${CRDS}/${name}`, { method: 'PATCH', body, query, signal });
}

/** Then it needs no right to write. */
function isInstalled({ crd, live }: Write): boolean {
  const [wanted, stored] = [asObject(crd.spec), asObject(live?.spec)];
  const names = { ...asObject(stored.names), ...asObject(wanted.names) };
  return sameJson(wanted.versions, stored.versions) && sameJson(names, stored.names);
}

/** Judges all the CRDs among an operator's objects, and has the server do so too, before any is written. */
export async function planCrds(cluster: Cluster, objects: WireObject[], signal: AbortSignal): Promise<CrdPlan> {
  const wanted = objects.filter(({ kind }) => kind === 'CustomResourceDefinition');
  const installed = wanted.length ? await findInstalled(cluster, wanted, signal) : [];
  const planned = wanted.map((crd) => {
    const live = installed.find(({ metadata }) => metadata.name === crd.metadata.name);
    return { ...withoutOwnConversion(crd, live), live };
  });
  await refuseBreaking(
    installed,
    planned.map(({ crd }) => crd),
  );

  const writes: Write[] = [];
  for (const write of planned.filter((one) => !isInstalled(one))) {
    const foreseen = await send(cluster, write, { dryRun: 'All', signal });
    if (sameJson(foreseen.spec, write.live?.spec)) continue;
    if (write.live) refuseManaged(write.live);
    writes.push(write);
  }
  return {
    warnings: planned.flatMap(({ warning }) => warning ?? []),
    async write() {
      for (const write of writes) {
        await send(cluster, write, { signal });
        const { apiVersion, kind, metadata } = write.crd;
        print(`${resourceName({ apiVersion, kind, name: metadata.name })} ${write.live ? 'configured' : 'created'}\n`);
      }
    },
  };
}
