import { asList, getOwn, stringifyJson } from '../util/json.ts';
import { OBJECT_META } from './normalise.ts';
import type { Definitions, GroupVersionKind, OpenApiDocument } from './openapi.ts';

const REFERENCE = /"\$ref":"#\/(?:definitions|components\/schemas)\/([^"]+)"/g;

/** A document with only the schemas that one kind needs. Most kinds need a small part of their group's. */
export function narrowedTo(document: OpenApiDocument, kind: string): OpenApiDocument {
  const all = document.components?.schemas ?? document.definitions ?? {};
  const isOfKind = (name: string) =>
    asList(all[name]?.['x-kubernetes-group-version-kind']).some((gvk) => (gvk as GroupVersionKind).kind === kind);
  const needed = new Set([OBJECT_META, ...Object.keys(all).filter(isOfKind)]);
  const schemas: Definitions = {};
  for (const name of needed) {
    const schema = getOwn(all, name);
    if (!schema) continue;
    schemas[name] = schema;
    for (const [, referred = ''] of stringifyJson(schema).matchAll(REFERENCE)) needed.add(referred);
  }
  return { ...document, ...(document.components ? { components: { schemas } } : { definitions: schemas }) };
}
