// Emitting loads two compilers, so `generate` is imported only when it is called.
export const generate: typeof import('./generate.ts').generate = async (options) =>
  (await import('./generate.ts')).generate(options);

export const checkUpgrade: typeof import('./check/check.ts').checkUpgrade = async (...args) =>
  (await import('./check/check.ts')).checkUpgrade(...args);

export const init: typeof import('./install/init.ts').init = async (...args) =>
  (await import('./install/init.ts')).init(...args);

export const relinkOutput: typeof import('./install/link.ts').relinkOutput = async (...args) =>
  (await import('./install/link.ts')).relinkOutput(...args);

export const importManifests: typeof import('./import/import-manifests.ts').importManifests = async (...args) =>
  (await import('./import/import-manifests.ts')).importManifests(...args);

export type { UpgradeCheck } from './check/check.ts';
export { renderChartChanges } from './charts/report.ts';
export { readConfig, type Config } from './config.ts';
export { renderChanges, type ReportFormat } from './diff/report.ts';
export { diffCrds, diffSpecs } from './diff/specs.ts';
export { installedPath } from './installation.ts';
export { catalogFinder, type Found } from './sources/find-kind.ts';
export { loadSources, withProjectKinds } from './sources/load.ts';
export { pullSnapshot } from './sources/pull.ts';
export { bundledVersions, isVersion } from './sources/versions.ts';
