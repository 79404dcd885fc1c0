/**
 * For tools that read OpenAPI documents and CRDs, or look into a descriptor's schema, as the generator does.
 *
 * Not meant for users: it serves perkind's own packages. What it exports keeps working, and nothing is added.
 * @module
 */
export { formatApiVersion, formatGroupKind, splitApiVersion, type Casing } from './schema/kind.ts';
export { snakeNames, splitWords } from './schema/names.ts';
export {
  childNode,
  nodeFor,
  resolveNode,
  rootNode,
  snakeFieldName,
  type Schema,
  type SchemaNode,
} from './schema/node.ts';
export { catalogFromDocument, gvkKey, saysDeprecated } from './spec/catalog.ts';
export { compileKind } from './spec/compile.ts';
export { catalogFromCrd, isCrd } from './spec/crd.ts';
export { isKubernetesType } from './spec/fixups.ts';
export { OBJECT_META } from './spec/normalise.ts';
export { mapChildren, reachableFrom, shortTypeName } from './spec/openapi.ts';
export type {
  Catalog,
  CatalogKind,
  Definitions,
  GroupVersionKind,
  OpenApiDocument,
  Operation,
  OpenApiSchema,
} from './spec/openapi.ts';
export { byPreference } from './spec/versions.ts';
export { didYouMean, formatPath, type FieldPath } from './util/text.ts';
