import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ManifestError } from '@perkind/core';
import { catalogFromDocument, gvkKey, type Catalog, type OpenApiDocument } from '@perkind/core/spec';
import { mergeDocuments, readOpenApi } from './document.ts';
import { bundledSnapshot, isSnapshot, minorVersion, readSnapshot } from './snapshot.ts';

/** A catalog, and the version of the cluster that it describes, if that is known. */
export interface Source extends Catalog {
  version?: string | undefined;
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

async function readAt(path: string): Promise<{ version?: string | undefined; document: OpenApiDocument }> {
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

export const isVersion = (spec: string): boolean => /^v?\d+\.\d+(\.\d+)?$/.test(spec);

/** A bundled version, a snapshot, an OpenAPI file, or a folder of such files. */
export async function readSpec(spec: string): Promise<Source> {
  const { version, document } = await readAt(isVersion(spec) ? bundledSnapshot(spec) : spec);
  return { ...checkedCatalog(document, spec), version };
}
