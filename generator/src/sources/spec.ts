import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ManifestError } from '@perkind/core';
import type { JsonObject } from '@perkind/core/json';
import { catalogFromDocument, gvkKey, type Catalog, type OpenApiDocument } from '@perkind/core/spec';
import { crdsPublishedIn, mergeDocuments, readOpenApi } from './document.ts';
import { downloadSpec, type Download, type Pin } from './download.ts';
import { isSnapshot, readSnapshot, type FoundSpec } from './snapshot.ts';
import { completeFrom } from './upstream.ts';
import { bundledSnapshot, isVersion, minorVersion, nearestBundled, tagOf } from './versions.ts';

/** A catalog, and the version of the cluster that it describes, if that is known. */
export interface Source extends Catalog {
  version?: string | undefined;
  download?: Download;
  /** The CRDs of its custom kinds, or as much of them as it tells. */
  crds?: JsonObject[];
}

const NAME = /^[a-z\d][\w.-]*$/i;

/** These names become folders and URLs, so a spec may not hide a path in one. */
export function checkedCatalog(document: OpenApiDocument, origin: string): Catalog {
  const refuse = (cause: string) => new ManifestError(origin, undefined, cause);
  if (!Object.keys(document.paths ?? {}).length) {
    throw refuse(
      "has no paths, and only paths tell a kind's URL, scope and verbs. Use the whole document from /openapi/v2 or /openapi/v3, or --cluster",
    );
  }
  const catalog = catalogFromDocument(document);
  if (!catalog.kinds.length) throw refuse('has no Kubernetes kinds: none of its paths serves one of its schemas');
  const odd = catalog.kinds.find(({ group, version, kind, plural }) =>
    [group || 'core', version, kind, plural].some((name) => !NAME.test(name)),
  );
  if (odd) throw refuse(`${JSON.stringify(gvkKey(odd))} is not a valid group, version and kind`);
  return catalog;
}

async function readAt(path: string): Promise<FoundSpec> {
  if (isSnapshot(path)) return readSnapshot(path);
  const files =
    existsSync(path) && statSync(path).isDirectory()
      ? readdirSync(path)
          .filter((name) => /\.(json|ya?ml)$/.test(name))
          .sort()
          .map((name) => join(path, name))
      : [path];
  const documents = await Promise.all(files.map(readOpenApi));
  const version = documents[0]?.info?.version;
  return {
    version: typeof version === 'string' && minorVersion(version) ? version : undefined,
    document: mergeDocuments(documents),
  };
}

/** A version, a snapshot, an OpenAPI file, or a folder of such files. A version that is not bundled is downloaded. */
export async function findSpec(spec: string, pins: Pin[] = []): Promise<FoundSpec> {
  const path = isVersion(spec) ? bundledSnapshot(spec) : spec;
  if (path !== undefined) return readAt(path);
  const { document, download } = await downloadSpec(tagOf(spec), pins);
  return { version: download.tag, document: mergeDocuments([document]), download };
}

export async function readSpec(spec: string, pins?: Pin[]): Promise<Source> {
  const { version, document, download } = await findSpec(spec, pins);
  const catalog = checkedCatalog(document, spec);
  if (!download) return { ...catalog, version, crds: crdsPublishedIn(document, catalog) };
  const known = await readSpec(nearestBundled(download.tag));
  return { ...catalog, definitions: completeFrom(catalog.definitions, known.definitions), version, download };
}
