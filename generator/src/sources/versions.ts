import { readdirSync } from 'node:fs';
import { installedPath } from '../installation.ts';

export const isVersion = (spec: string): boolean => /^v?\d+\.\d+(\.\d+(-(alpha|beta|rc)\.\d+)?)?$/.test(spec);

export const minorVersion = (version: string): string | undefined => /^v?(\d+\.\d+)(?:$|[.+-])/.exec(version)?.[1];

/** 34 for v1.34.3. */
export const minorNumber = (version: string): number => Number(minorVersion(version)?.split('.')[1]);

/** The minor versions that ship with perkind, oldest first. */
export const bundledVersions = (): string[] =>
  readdirSync(installedPath('specs'))
    .flatMap((name) => /^v(\d+\.\d+)$/.exec(name)?.[1] ?? [])
    .sort(new Intl.Collator('en', { numeric: true }).compare);

/** The folder of the snapshot, if this version ships with perkind. Patch releases share their API. */
export function bundledSnapshot(version: string): string | undefined {
  const minor = minorVersion(version) ?? '';
  return bundledVersions().includes(minor) ? installedPath(`specs/v${minor}`) : undefined;
}

export function nearestBundled(version: string): string {
  const distance = (other: string) => Math.abs(minorNumber(other) - minorNumber(version));
  return bundledVersions().reduce((nearest, other) => (distance(other) <= distance(nearest) ? other : nearest));
}

/** `v1.36.0` for 1.36. A minor version stands for its first release, so that it means the same file for good. */
export const tagOf = (version: string): string => version.replace(/^v?/, 'v').replace(/^v\d+\.\d+$/, '$&.0');
