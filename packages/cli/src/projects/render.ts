import { setDefaultCluster, type Cluster } from '@perkind/core';
import type { RenderedApp } from '@perkind/deploy/projects';
import { loadProjects, type LoadedProject } from './load.ts';

/** The applications in the order of their deploy, after the transforms and the policies. With no name in `only`, all. */
export async function renderEnvironment(
  { file, environment }: LoadedProject,
  { cluster, only = [] }: { cluster?: Cluster | undefined; only?: string[] } = {},
): Promise<{ apps: RenderedApp[]; warnings: string[] }> {
  const [{ renderApps, selectApps }, { withUsersCode }] = await Promise.all([
    loadProjects(),
    import('@perkind/generator/modules/users-code'),
  ]);
  const selected = selectApps(environment, only);
  if (cluster) await setDefaultCluster(cluster);
  await using viewer = cluster?.readOnly();
  const apps = await withUsersCode(file, (describe) =>
    renderApps(environment, selected, { cluster: viewer, file, describeError: (error) => describe(error).message }),
  );
  return { apps, warnings: apps.flatMap(({ warnings }) => warnings) };
}
