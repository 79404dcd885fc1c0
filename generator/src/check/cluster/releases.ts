// Stored manifests cannot be deployed again once a version in them has gone.
import { gunzipSync } from 'node:zlib';
import { ConfigError, parseManifests, type Cluster, type KubernetesObject } from '@perkind/core';
import { app, listApps } from '@perkind/core/app';
import { asObject, asText, dig } from '@perkind/core/json';
import { describeTarget, readTarget } from '@perkind/core/manifest';
import { formatApiVersion } from '@perkind/core/spec';
import { asList } from '../../as-list.ts';
import { listAll } from '../../sources/cluster.ts';
import type { CheckReport, Finding } from '../report.ts';
import { gvkOf, type UpgradeTarget } from '../target.ts';

/** A Secret holds 1 MiB, and no real release unpacks to a hundred times that. */
const LARGEST_RELEASE = 128 * 2 ** 20;

interface StoredRevision extends Pick<Finding, 'source' | 'place'> {
  objects: KubernetesObject[];
  /** For one that is no longer deployed. */
  howToDrop: string | undefined;
}

function checkRevision(
  { source, place, objects, howToDrop }: StoredRevision,
  target: UpgradeTarget,
  report: CheckReport,
): void {
  for (const object of objects) {
    const kind = gvkOf(object);
    if (!target.removes(kind)) continue;
    const holds = `${describeTarget(readTarget(object))} is at ${formatApiVersion(kind)}, which ${target.name} does not serve`;
    report.add({
      source,
      breaking: true,
      place,
      message: howToDrop ? `${holds}, so a rollback to this revision would fail` : holds,
      remedy: howToDrop ?? `${target.adviceFor(kind)}, and deploy that before the upgrade`,
    });
  }
}

export async function checkApplications(cluster: Cluster, target: UpgradeTarget, report: CheckReport): Promise<void> {
  for (const { name, namespace, revision: newest } of await listApps(cluster, { allNamespaces: true })) {
    const application = app(cluster, { name, namespace });
    const revisions = await report.attempt(`application ${namespace}/${name}`, () => application.history());
    for (const { revision } of revisions ?? []) {
      const place = `application ${namespace}/${name}, revision ${revision}`;
      const objects = (await report.attempt(place, () => application.objectsOf(revision))) ?? [];
      const howToDrop =
        revision === newest?.revision ? undefined : 'drop this revision, by a deploy with a lower --history-limit';
      checkRevision({ source: 'application', place, objects, howToDrop }, target, report);
    }
  }
}

/** Helm's record is JSON, gzipped and in base64. In a Secret, it is in base64 once more. */
function objectsInRelease(record: KubernetesObject, isSecret: boolean): KubernetesObject[] {
  try {
    const text = asText(dig(record, 'data', 'release')) ?? '';
    const packed = Buffer.from(isSecret ? Buffer.from(text, 'base64').toString() : text, 'base64');
    const { manifest, hooks } = asObject(
      JSON.parse(gunzipSync(packed, { maxOutputLength: LARGEST_RELEASE }).toString()),
    );
    const manifests = [manifest, ...asList(hooks).map((hook) => dig(hook, 'manifest'))];
    return parseManifests(
      manifests.map((each) => asText(each) ?? ''),
      { loose: true },
    );
  } catch {
    // A parser's own message might quote a secret.
    throw new ConfigError(
      `${isSecret ? 'Secret' : 'ConfigMap'} ${record.metadata?.name} is damaged, or in a form that perkind cannot read`,
    );
  }
}

/** Helm keeps its records in Secrets, or if it is told to, in ConfigMaps. */
export async function checkHelmReleases(
  kind: 'Secret' | 'ConfigMap',
  cluster: Cluster,
  target: UpgradeTarget,
  report: CheckReport,
): Promise<void> {
  for await (const record of listAll(cluster, 'v1', kind, 'owner=helm,name,version')) {
    const { name, version, status } = asObject(record.metadata?.labels);
    const place = `Helm release ${record.metadata?.namespace}/${String(name)}, revision ${String(version)}`;
    const objects =
      (await report.attempt(place, () => Promise.resolve(objectsInRelease(record, kind === 'Secret')))) ?? [];
    const isPast = status === 'superseded' || status === 'uninstalled';
    const howToDrop = isPast
      ? `drop this revision, by helm upgrade with a lower --history-max, or by deleting its ${kind}`
      : undefined;
    checkRevision({ source: 'helm', place, objects, howToDrop }, target, report);
  }
}
