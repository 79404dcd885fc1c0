import { ValidationError } from '../util/errors.ts';
import { asList, asObject, asText, dig, type JsonObject } from '../util/json.ts';
import { ALL_VERBS, customDefinitionName, customRoot, saysDeprecated } from './catalog.ts';
import { inlineSimpleDefinitions, normalise, OBJECT_META } from './normalise.ts';
import { reachableFrom, type Catalog, type Definitions } from './openapi.ts';

export const isCrd = (object: JsonObject): boolean =>
  object.kind === 'CustomResourceDefinition' && (asText(object.apiVersion) ?? '').startsWith('apiextensions.k8s.io/');

const LABEL = '[a-z]([-a-z0-9]*[a-z0-9])?';
const RULES = {
  group: {
    pattern: /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$/,
    wanted: 'a domain name with a dot in it',
  },
  kind: { pattern: new RegExp(`^${LABEL}$`, 'i'), wanted: 'a name of letters, digits and "-"' },
  label: { pattern: new RegExp(`^${LABEL}$`), wanted: 'a name of lower-case letters, digits and "-"' },
  scope: { pattern: /^(Namespaced|Cluster)$/, wanted: 'Namespaced or Cluster' },
};

/** The served versions of a CustomResourceDefinition (v1 or v1beta1). ObjectMeta is taken from `known`. */
export function catalogFromCrd(crd: JsonObject, known: Definitions): Catalog {
  const target = { kind: 'CustomResourceDefinition', name: asText(dig(crd, 'metadata', 'name')) };
  function checked(path: string, value: unknown, { pattern, wanted }: (typeof RULES)['kind']): string {
    if (typeof value === 'string' && pattern.test(value)) return value;
    throw new ValidationError(target, [{ path, message: `must be ${wanted}` }]);
  }

  const spec = asObject(crd.spec);
  const isBeta = crd.apiVersion === 'apiextensions.k8s.io/v1beta1';
  const group = checked('spec.group', spec.group, RULES.group);
  const kind = checked('spec.names.kind', dig(spec, 'names', 'kind'), RULES.kind);
  const plural = checked('spec.names.plural', dig(spec, 'names', 'plural'), RULES.label);
  const scope = checked('spec.scope', spec.scope ?? (isBeta ? 'Namespaced' : undefined), RULES.scope);
  const versions = asList(spec.versions).length ? asList(spec.versions) : [{ name: spec.version, served: true }];

  const catalog: Catalog = { kinds: [], definitions: {} };
  for (const [index, entry] of versions.map(asObject).entries()) {
    if (entry.served !== true) continue;
    const version = checked(`spec.versions[${index}].name`, entry.name, RULES.label);
    const definition = customDefinitionName({ group, version, kind });
    const schema = customRoot(normalise(dig(entry.schema ?? spec.validation, 'openAPIV3Schema')));
    const subresources = asObject(entry.subresources ?? spec.subresources);
    catalog.definitions[definition] = schema;
    catalog.kinds.push({
      group,
      version,
      kind,
      plural,
      namespaced: scope === 'Namespaced',
      verbs: ALL_VERBS,
      subresources: ['scale', 'status'].filter((name) => subresources[name]),
      definition,
      custom: true,
      ...((entry.deprecated === true || saysDeprecated(schema)) && { deprecated: true }),
    });
  }
  for (const name of reachableFrom(known, [OBJECT_META])) catalog.definitions[name] = known[name] ?? {};
  return { ...catalog, definitions: inlineSimpleDefinitions(catalog.definitions) };
}
