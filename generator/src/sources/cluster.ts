import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, ConnectionError, NotFoundError, type Cluster, type KubernetesObject } from '@perkind/core';
import { asText, type JsonObject } from '@perkind/core/json';
import { splitApiVersion, type OpenApiDocument } from '@perkind/core/spec';
import { mergeDocuments } from './document.ts';

export interface ClusterSpec {
  /** The server's version, such as v1.34.3. */
  version: string;
  document: OpenApiDocument;
  /** Why each of some groups could not be read. */
  unreadable: Map<string, string>;
}

const apiPath = ({ group, version }: { group: string; version: string }) =>
  `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;

const UNPUBLISHED = 'the server publishes no OpenAPI for it; is its API service available?';

/** The spec of everything that a server serves: OpenAPI 3, or Swagger 2.0 where there is none. */
export async function readClusterSpec(cluster: Cluster): Promise<ClusterSpec> {
  const read = (path: string, retries?: number) =>
    cluster.request<JsonObject>(path, { retries, accept: 'application/json' }).catch((error: unknown) => {
      if (error instanceof NotFoundError) return undefined;
      throw error;
    });
  const [apiVersions, about, index] = await Promise.all([cluster.apiVersions(), read('/version'), read('/openapi/v3')]);
  const served = apiVersions.map(splitApiVersion);
  const unreadable = new Map<string, string>();

  async function readVersion3(groupVersion: (typeof served)[number]): Promise<OpenApiDocument> {
    try {
      // A new CRD is served a moment before its schema is published.
      for (let attempt = 0; attempt < 4; attempt++) {
        await sleep(attempt * 200);
        const document = await read(`/openapi/v3${apiPath(groupVersion)}`, 2);
        if (document) return document;
      }
    } catch (error) {
      if (!groupVersion.group || !(error instanceof ApiError || error instanceof ConnectionError)) throw error;
      unreadable.set(groupVersion.group, error.message);
    }
    return {};
  }

  const document = mergeDocuments(
    index ? await Promise.all(served.map(readVersion3)) : [(await read('/openapi/v2')) ?? {}],
  );
  const paths = Object.keys(document.paths ?? {});
  for (const groupVersion of served) {
    const isPublished = paths.some((path) => path.startsWith(`${apiPath(groupVersion)}/`));
    if (!isPublished && !unreadable.has(groupVersion.group)) unreadable.set(groupVersion.group, UNPUBLISHED);
  }
  return { version: asText(about?.gitVersion) ?? 'unknown', document, unreadable };
}

/** The objects of a kind in all namespaces, page by page. */
export async function* listAll(
  cluster: Cluster,
  apiVersion: string,
  name: string,
  labelSelector?: string,
): AsyncGenerator<KubernetesObject> {
  const kind = await cluster.discover({ apiVersion, kind: name, schema: false });
  yield* cluster.api(kind).list({ labelSelector, ...(kind.namespaced && { allNamespaces: true }) });
}

export const listCrds = (cluster: Cluster): Promise<KubernetesObject[]> =>
  Array.fromAsync(listAll(cluster, 'apiextensions.k8s.io/v1', 'CustomResourceDefinition'));
