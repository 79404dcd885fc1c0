import { ManifestError } from '@perkind/core';
import { asObject, isObject, mapValues, type JsonObject } from '@perkind/core/json';
import { readDocuments } from '@perkind/core/manifest';
import { formatGroupKind, type Catalog, type OpenApiDocument } from '@perkind/core/spec';
import { byName } from '../naming.ts';

const METHODS = ['delete', 'get', 'patch', 'post', 'put'];
const GVK = 'x-kubernetes-group-version-kind';

export async function readOpenApi(file: string): Promise<OpenApiDocument> {
  const [first, second] = await readDocuments(file);
  const document = asObject(first?.value);
  if (!second && [document.paths, document.definitions, document.components].some(isObject)) return document;
  const hint = document.kind === 'CustomResourceDefinition' ? '; it holds a CRD, so pass it with --crd' : '';
  throw new ManifestError(file, undefined, `not an OpenAPI 3 or Swagger 2.0 document${hint}`);
}

/** Of a path, only which kind each method handles is of use. */
function trimPath(operations: unknown) {
  const handled = METHODS.map((method) => [method, asObject(asObject(operations)[method])[GVK]] as const);
  return Object.fromEntries(handled.flatMap(([method, gvk]) => (gvk ? [[method, { [GVK]: gvk }]] : [])));
}

/** One trimmed and sorted document. Where two have a definition, the first counts. */
export function mergeDocuments(documents: OpenApiDocument[]): OpenApiDocument {
  const gather = <Value>(part: (document: OpenApiDocument) => Record<string, Value> | undefined) =>
    Object.fromEntries(
      documents
        .toReversed()
        .flatMap((document) => Object.entries(part(document) ?? {}))
        .sort(byName),
    );
  const paths = mapValues(
    gather((document) => document.paths),
    trimPath,
  ) as OpenApiDocument['paths'];
  const schemas = gather((document) => document.components?.schemas ?? document.definitions);
  return documents.some((document) => document.components)
    ? { openapi: '3.0.0', paths, components: { schemas } }
    : { swagger: '2.0', paths, definitions: schemas };
}

/** The schemas of custom kinds, in the form of CRDs. OpenAPI 3 has all their rules, where Swagger 2.0 leaves some out. */
export function crdsPublishedIn({ components }: OpenApiDocument, { kinds }: Catalog): JsonObject[] {
  const custom = components ? kinds.filter((kind) => kind.custom) : [];
  return Array.from(Map.groupBy(custom, formatGroupKind).values(), (served) => ({
    spec: {
      group: served[0]?.group,
      names: { kind: served[0]?.kind },
      versions: served.map(({ version, definition }) => ({
        name: version,
        served: true,
        schema: { openAPIV3Schema: components?.schemas?.[definition] },
      })),
    },
  }));
}
