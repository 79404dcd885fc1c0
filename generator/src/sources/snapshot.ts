import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, ManifestError } from '@perkind/core';
import { asObject, asText, isObject, sortKeys, stringifyJson } from '@perkind/core/json';
import { readDocuments } from '@perkind/core/manifest';
import type { OpenApiDocument } from '@perkind/core/spec';
import { sha256 } from '../cache.ts';
import { readOpenApi } from './document.ts';
import type { Download } from './download.ts';
import { minorVersion } from './versions.ts';

const SNAPSHOT_FORMAT = 1;
const ABOUT = 'snapshot.json';
const DOCUMENT = 'openapi.json';

/** Of the content rather than the bytes, so that line endings and formatting do not count. */
const computeChecksum = (document: OpenApiDocument) => sha256(stringifyJson(sortKeys(document)));

/** A spec, as it was found. */
export interface FoundSpec {
  document: OpenApiDocument;
  /** Of Kubernetes, if that is known. */
  version?: string | undefined;
  /** The file in the Kubernetes repository, if it is from there and not from a server. */
  download?: Download | undefined;
}

export const isSnapshot = (folder: string): boolean => existsSync(join(folder, ABOUT));

export async function readSnapshot(folder: string): Promise<FoundSpec> {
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
  return { version: asText(about.version) ?? 'unknown', document, download: about.download as Download | undefined };
}

/** A line per path and per schema, so that snapshots diff well. */
function inLines(value: unknown, depth: number): string {
  if (!depth || !isObject(value)) return stringifyJson(value);
  const members = Object.entries(value).map(
    ([key, inner]) => `${JSON.stringify(key)}:${inLines(inner, key === 'components' ? depth : depth - 1)}`,
  );
  return `{\n${members.join(',\n')}\n}`;
}

/** Saves a spec. The default folder is `specs/v<minor>`. */
export async function saveSnapshot(
  { version = 'unknown', document, download }: FoundSpec,
  out: string | undefined,
): Promise<string> {
  const folder = out ?? join('specs', `v${minorVersion(version) ?? 'unknown'}`);
  const isOurs =
    isSnapshot(folder) && asObject((await readDocuments(join(folder, ABOUT)))[0]?.value).sha256 !== undefined;
  const inTheWay = [ABOUT, DOCUMENT].map((name) => join(folder, name)).find((path) => !isOurs && existsSync(path));
  if (inTheWay)
    throw new ConfigError(`${inTheWay} is not part of a perkind snapshot; move it, or choose another --out`);

  const origin = download ? `Kubernetes ${version} as its repository has it` : `a Kubernetes ${version} API server`;
  const about = {
    format: SNAPSHOT_FORMAT,
    version,
    attribution: `The OpenAPI of ${origin}, less the details of its operations. Kubernetes' own schemas are copyright The Kubernetes Authors, under the Apache License 2.0.`,
    sha256: computeChecksum(document),
    download,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, ABOUT), `${JSON.stringify(about, null, 2)}\n`);
  writeFileSync(join(folder, DOCUMENT), `${inLines(sortKeys(document), 2)}\n`);
  return folder;
}
