import type { Cluster } from '@perkind/core';
import type { App } from '@perkind/core/app';

/** Loaded on demand, so that other commands start no slower for it. */
export const openApp = async (cluster: Cluster, name: string): Promise<App> =>
  (await import('@perkind/core/app')).app(cluster, { name });
