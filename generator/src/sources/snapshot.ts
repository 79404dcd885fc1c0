import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, ManifestError, type Cluster } from '@perkind/core';
import { asObject, asText, isObject, sortKeys, stringifyJson } from '@perkind/core/json';
import { readDocuments } from '@perkind/core/manifest';
import type { OpenApiDocument } from '@perkind/core/spec';
import { installedPath } from '../installation.ts';
import { readClusterSpec } from './cluster.ts';
import { readOpenApi } from './document.ts';

const SNAPSHOT_FORMAT = 1;
const ABOUT = 'snapshot.json';
const DOCUMENT = 'openapi.json';

/** Of the content rather than the bytes, so that line endings and formatting do not count. */
const computeChecksum = (document: OpenApiDocument) =>
  createHash('sha256')
    .update(stringifyJson(sortKeys(document)))
    .digest('hex');

/** The minor versions that ship with perkind, oldest first. */
export const bundledVersions = (): string[] =>
  readdirSync(installedPath('specs'))
    .flatMap((name) => /^v(\d+\.\d+)$/.exec(name)?.[1] ?? [])
    .sort(new Intl.Collator('en', { numeric: true }).compare);

export const minorVersion = (version: string): string | undefined => /^v?(\d+\.\d+)(?:$|[.+-])/.exec(version)?.[1];

export function bundledSnapshot(version: string): string {
  const minor = minorVersion(version) ?? version;
  if (bundledVersions().includes(minor)) return installedPath(`specs/v${minor}`);
  throw new ConfigError(
    `No snapshot of Kubernetes ${version} is bundled; there are ${bundledVersions().join(', ')}. Make one with \`perkind spec pull\` and give its path`,
  );
}

export const isSnapshot = (folder: string): boolean => existsSync(join(folder, ABOUT));

export async function readSnapshot(folder: string): Promise<{ version: string; document: OpenApiDocument }> {
  const file = join(folder, ABOUT);
  const about = asObject((await readDocuments(file))[0]?.value);
  const refuse = (path: string, cause: string) => new ManifestError(path, undefined, cause);
  if (typeof about.format !== 'number') throw refuse(file, 'not the description of a perkind snapshot');
  if (about.format > SNAPSHOT_FORMAT)
    throw refuse(file, `written by a newer perkind (format ${about.format}); upgrade perkind`);
  const document = await readOpenApi(join(folder, DOCUMENT));
  if (computeChecksum(document) !== about.sha256)
    throw refuse(
      join(folder, DOCUMENT),
      'does not match its checksum; pull it again, or give the file itself as the spec',
    );
  return { version: asText(about.version) ?? 'unknown', document };
}

/** A line per path and per schema, so that snapshots diff well. */
function inLines(value: unknown, depth: number): string {
  if (!depth || !isObject(value)) return stringifyJson(value);
  const members = Object.entries(value).map(
    ([key, inner]) => `${JSON.stringify(key)}:${inLines(inner, key === 'components' ? depth : depth - 1)}`,
  );
  return `{\n${members.join(',\n')}\n}`;
}

/** Saves a server's spec. The default folder is `specs/v<minor>`. */
export async function pullSnapshot(cluster: Cluster, out?: string) {
  const { version, document, unreadable } = await readClusterSpec(cluster);
  const folder = out ?? join('specs', `v${minorVersion(version) ?? 'unknown'}`);
  const isOurs =
    isSnapshot(folder) && asObject((await readDocuments(join(folder, ABOUT)))[0]?.value).sha256 !== undefined;
  const inTheWay = [ABOUT, DOCUMENT].map((name) => join(folder, name)).find((path) => !isOurs && existsSync(path));
  if (inTheWay)
    throw new ConfigError(`${inTheWay} is not part of a perkind snapshot; move it, or choose another --out`);

  const about = {
    format: SNAPSHOT_FORMAT,
    version,
    attribution: `The OpenAPI of a Kubernetes ${version} API server, less the details of its operations. Kubernetes' own schemas are copyright The Kubernetes Authors, under the Apache License 2.0.`,
    sha256: computeChecksum(document),
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, ABOUT), `${JSON.stringify(about, null, 2)}\n`);
  writeFileSync(join(folder, DOCUMENT), `${inLines(sortKeys(document), 2)}\n`);
  const warnings = [...unreadable].map(([group, why]) => `Could not read the group ${group}: ${why}`);
  return { folder, version, warnings };
}
