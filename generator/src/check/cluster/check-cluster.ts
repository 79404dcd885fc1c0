import type { Cluster, ServedKind } from '@perkind/core';
import { splitApiVersion } from '@perkind/core/spec';
import type { CheckReport } from '../report.ts';
import type { UpgradeTarget } from '../target.ts';
import { checkCrds } from './crds.ts';
import { checkApplications, checkHelmReleases } from './releases.ts';
import { checkRequests } from './requests.ts';
import { checkWriters } from './writers.ts';

/** `kinds` passes over a group that is down. If the target has a say in that group, this must not. */
async function discoverAll(cluster: Cluster, target: UpgradeTarget, report: CheckReport): Promise<ServedKind[]> {
  const served = await cluster.kinds();
  const known = new Set(served.map(({ apiVersion }) => apiVersion));
  for (const apiVersion of await cluster.apiVersions()) {
    if (!known.has(apiVersion) && target.coversGroup(splitApiVersion(apiVersion).group))
      report.unchecked.push({
        what: `the objects of ${apiVersion}`,
        reason: 'the cluster does not say which kinds it has',
      });
  }
  return served;
}

/** It only reads. */
export async function checkCluster(cluster: Cluster, target: UpgradeTarget, report: CheckReport): Promise<void> {
  const served = await report.attempt('the cluster', () => discoverAll(cluster, target, report));
  if (!served) return;
  // First, as our own lists may have to call a deprecated API.
  await report.part('calls of deprecated APIs', () => checkRequests(cluster, served, target, report));
  await report.part('applications', () => checkApplications(cluster, target, report));
  await report.part('Helm releases', async () => {
    await checkHelmReleases('Secret', cluster, target, report);
    await checkHelmReleases('ConfigMap', cluster, target, report);
  });
  await report.part('objects of versions that go', () => checkWriters(cluster, served, target, report));
  if (target.sources.crds.length) await report.part('CRDs and their objects', () => checkCrds(cluster, target, report));
}
