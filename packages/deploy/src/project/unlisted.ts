// The cluster's applications, beside the file's.
import { ForbiddenError, type Cluster } from '@perkind/core';
import { listApps, type AppSummary } from '@perkind/core/app';
import { isSameApp, otherEnvironments, type ChosenEnvironment, type PlacedApp } from './environment.ts';

const noneIfForbidden = (error: unknown) =>
  error instanceof ForbiddenError ? undefined : Promise.reject(error as Error);

/** In every namespace, or for a user who may not look there, in those of the environment. */
export async function listDeployed(
  cluster: Cluster,
  { apps }: ChosenEnvironment,
  signal?: AbortSignal,
): Promise<AppSummary[]> {
  const everywhere = await listApps(cluster, { allNamespaces: true, signal }).catch(noneIfForbidden);
  if (everywhere) return everywhere;
  const namespaces = [...new Set(apps.map(({ namespace }) => namespace))];
  const lists = namespaces.map((namespace) => listApps(cluster, { namespace, signal }).catch(noneIfForbidden));
  return (await Promise.all(lists)).flatMap((list) => list ?? []);
}

function sharesCluster(one: ChosenEnvironment, other: ChosenEnvironment): boolean {
  if (one.clusterId && other.clusterId) return one.clusterId === other.clusterId;
  return one.context === other.context;
}

/**
 * Those that no environment on this cluster has. Nothing marks an application as a project's, since one that was deployed
 * with `--app` joins without a write. So this has both those that have left the file, and those that were never in it.
 */
export function findUnlisted(environment: ChosenEnvironment, deployed: AppSummary[]): AppSummary[] {
  const neighbours = otherEnvironments(environment).filter((other) => sharesCluster(environment, other));
  const listed = [environment, ...neighbours].flatMap(({ apps }) => apps);
  return deployed.filter((one) => (one.revision ?? one.error) && !listed.some((app) => isSameApp(app, one)));
}

/** A changed namespace is no move. */
export function warnOfCopies(selected: PlacedApp[], deployed: AppSummary[], unlisted: AppSummary[]): string[] {
  return selected.flatMap((app) => {
    const copy = unlisted.find(({ name }) => name === app.name);
    if (!copy || deployed.some((one) => isSameApp(app, one))) return [];
    return `${app.name} is deployed in the namespace ${copy.namespace}, and will be a second copy in ${app.namespace}. If that is not meant, correct its namespace`;
  });
}

export const findNewestRevision = (app: PlacedApp, deployed: AppSummary[]): AppSummary['revision'] =>
  deployed.find((one) => isSameApp(app, one))?.revision;

/** The newest revision of an application, unless that was deployed. */
export function findUnfinished(app: PlacedApp, deployed: AppSummary[]): AppSummary['revision'] {
  const newest = findNewestRevision(app, deployed);
  return newest?.status === 'deployed' ? undefined : newest;
}

/** Of the applications that the selected ones come after, and that were not named with them. */
export function warnOfUnnamed({ apps }: ChosenEnvironment, selected: PlacedApp[], deployed: AppSummary[]): string[] {
  const unnamed = apps.filter((app) => !selected.some(({ name }) => name === app.name));
  return unnamed.flatMap((app) => {
    const dependent = selected.find(({ after }) => after.includes(app.name));
    const status = findNewestRevision(app, deployed)?.status;
    if (!dependent || status === 'deployed') return [];
    const state = status ? `whose newest revision is ${status}` : 'which is not deployed';
    return `${dependent.name} comes after ${app.name}, ${state}. To include it, name it too`;
  });
}
