import { asList, isObject, mapValues } from '../util/json.ts';
import { formatApiVersion, type KindInfo, type Verb } from '../schema/kind.ts';
import { applyFixups } from './fixups.ts';
import { asResource, inlineSimpleDefinitions, normalise, OBJECT_META } from './normalise.ts';
import type { Catalog, CatalogKind, Definitions, GroupVersionKind, OpenApiDocument, OpenApiSchema } from './openapi.ts';

export const ALL_VERBS: Verb[] = ['create', 'delete', 'get', 'list', 'patch', 'update', 'watch'];

const COLLECTION_VERBS: Record<string, Verb> = { get: 'list', post: 'create' };
const OBJECT_VERBS: Record<string, Verb> = { get: 'get', put: 'update', patch: 'patch', delete: 'delete' };

const RESOURCE_PATH =
  /^\/(?:api|apis\/(?<group>[^/]+))\/(?<version>[^/]+)\/(?<watch>watch\/)?(?<namespace>namespaces\/\{namespace\}\/)?(?<plural>[^/{]+)(?<name>\/\{\w+\}(?:\/(?<subresource>[^/]+))?)?$/;

export const gvkKey = (kind: GroupVersionKind): string => `${formatApiVersion(kind)} ${kind.kind}`;

/** The name under which the server publishes a custom resource's schema. */
export const customDefinitionName = ({ group, version, kind }: GroupVersionKind): string =>
  [...group.split('.').reverse(), version, kind].join('.');

interface Endpoint extends Omit<KindInfo, 'verbs' | 'subresources'> {
  kind: string;
  namespaced: boolean;
  verbs: string[];
  subresources: string[];
}

function findEndpoints(document: OpenApiDocument): Endpoint[] {
  const endpoints = new Map<string, Endpoint>();
  for (const [path, operations] of Object.entries(document.paths ?? {})) {
    const { group = '', version, plural, watch, namespace, name, subresource } = RESOURCE_PATH.exec(path)?.groups ?? {};
    if (!version || !plural || !isObject(operations)) continue;
    const key = `${group}/${version}/${plural}`;
    const endpoint = endpoints.get(key) ?? {
      group,
      version,
      kind: '',
      plural,
      namespaced: false,
      verbs: [],
      subresources: [],
    };
    endpoints.set(key, endpoint);
    endpoint.namespaced ||= Boolean(namespace);
    if (subresource) endpoint.subresources.push(subresource);
    else if (watch) endpoint.verbs.push('watch');
    else {
      for (const [method, verb] of Object.entries(name ? OBJECT_VERBS : COLLECTION_VERBS)) {
        const kind = operations[method]?.['x-kubernetes-group-version-kind']?.kind;
        if (typeof kind !== 'string') continue;
        endpoint.kind = kind;
        endpoint.verbs.push(verb);
      }
    }
  }
  return [...endpoints.values()].filter(({ kind }) => kind);
}

/** A custom resource's root schema, in the same form whether it came from a CRD or from a server. */
export function customRoot(schema: OpenApiSchema): OpenApiSchema {
  const isSchemaless = !schema.properties;
  return asResource(
    isSchemaless && !schema.type ? { ...schema, 'x-kubernetes-preserve-unknown-fields': true } : schema,
  );
}

/** The kinds that a document serves, from its paths and group-version-kind marks, with their schemas. */
export function catalogFromDocument(document: OpenApiDocument): Catalog {
  const published = mapValues(document.components?.schemas ?? document.definitions ?? {}, normalise);
  const definitionByKind = new Map<string, string>();
  for (const [name, schema] of Object.entries(published)) {
    for (const gvk of asList(schema['x-kubernetes-group-version-kind']))
      definitionByKind.set(gvkKey(gvk as GroupVersionKind), name);
  }

  const kinds = new Map<string, CatalogKind>();
  const undescribed: string[] = [];
  // One kind may have several endpoints (OpenShift's templates and processedtemplates): the fullest is where it is stored.
  for (const endpoint of findEndpoints(document).sort((a, b) => a.verbs.length - b.verbs.length)) {
    const definition = definitionByKind.get(gvkKey(endpoint));
    if (definition === undefined) {
      undescribed.push(gvkKey(endpoint));
      continue;
    }
    const custom = endpoint.group !== '' && definition === customDefinitionName(endpoint);
    kinds.set(gvkKey(endpoint), {
      ...endpoint,
      // Custom resources can all be watched, but have no watch paths.
      verbs: ALL_VERBS.filter((verb) => endpoint.verbs.includes(verb) || (custom && verb === 'watch')),
      subresources: [...new Set(endpoint.subresources)].sort(),
      definition,
      ...(custom && { custom }),
      ...(saysDeprecated(published[definition]) && { deprecated: true }),
    });
  }

  const customNames = new Set([...kinds.values()].filter((kind) => kind.custom).map((kind) => kind.definition));
  const swagger = document.components === undefined;
  const definitions: Definitions = mapValues(published, (schema, name) =>
    // The server publishes a custom resource with no usable schema as a bare object.
    customNames.has(name)
      ? customRoot(schema.properties ? schema : { description: schema.description })
      : applyFixups(schema, { name, swagger }),
  );
  // Some servers hold two copies of ObjectMeta under different names.
  const objectMeta = Object.keys(definitions).find((name) => /\.ObjectMeta(_v\d)?$/.test(name));
  if (objectMeta) definitions[OBJECT_META] ??= definitions[objectMeta] ?? {};
  return { kinds: [...kinds.values()], definitions: inlineSimpleDefinitions(definitions), undescribed };
}

/** Ways to say that the thing itself is deprecated, and not a value or an annotation that its text mentions. */
const DEPRECATION = [
  /(^|[.\n]\s*)(Deprecated|DEPRECATED)\b|\sDeprecated:/,
  /^[([][\w, ]*\bdeprecated\b/i,
  /\b[Tt]his (API|field|type) (is|has been) deprecated\b|\b[Tt]he field [^.]* is deprecated\b/,
  /^\w+ is (the )?deprecated\b/,
];

/** Kubernetes marks deprecation only in prose. */
export function saysDeprecated(schema: OpenApiSchema | undefined): boolean {
  if (schema?.deprecated === true) return true;
  const text = schema?.description ?? '';
  if (!/deprecated/i.test(text)) return false;
  const [prose = ''] = text.split('Possible enum values:');
  return DEPRECATION.some((pattern) => pattern.test(prose));
}
