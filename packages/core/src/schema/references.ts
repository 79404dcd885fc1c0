import { asList, asText, getOwn, isList, isObject, setOwn, type JsonObject } from '../util/json.ts';
import { childNode, nodeFor, resolveNode, rootNode, type Schema, type SchemaNode } from './node.ts';

export type SettingsKind = 'ConfigMap' | 'Secret';

/** A place that names a ConfigMap or Secret. */
export interface Reference {
  /** Both, where the schema says only that it selects a key of one. */
  kinds: SettingsKind[];
  name: string;
  /** Absent for the namespace of the object that refers. */
  namespace?: string | undefined;
  key?: string | undefined;
}

/** Gives the name that a reference should have. */
type Rename = (reference: Reference) => string;

const BY_PLURAL: Record<string, SettingsKind> = { configmaps: 'ConfigMap', secrets: 'Secret' };

/** `secretName`, `imagePullSecrets`, `configMapKeyRef`, `SecretEnvSource`; but not `secretStoreRef`. */
function kindNamedBy(name = ''): SettingsKind | undefined {
  const [, word] = /(secret|configmap)(?:name|(?:key)?(?:ref|reference|selector))?s?$/i.exec(name) ?? [];
  return word ? BY_PLURAL[`${word.toLowerCase()}s`] : undefined;
}

/** The kinds that the `name` of this object may stand for. */
function kindsOfReference(schema: Schema, node: SchemaNode, value: JsonObject, names: (string | undefined)[]) {
  const stated = (field: string) => asText(value[field] ?? resolveNode(schema, getOwn(node.properties, field)).default);
  const kind = stated('kind');
  if (kind) {
    const isCore = !stated('group') && !stated('apiGroup') && (stated('apiVersion') ?? 'v1') === 'v1';
    return Object.values(BY_PLURAL).filter((each) => isCore && each === kind);
  }
  const named = names.map(kindNamedBy).find(Boolean);
  if (named) return [named];
  const isKeySelector =
    Object.keys(node.properties ?? {})
      .sort()
      .join() === 'key,name,optional';
  return isKeySelector ? Object.values(BY_PLURAL) : [];
}

/** A rule may cover several resources, each of which needs its own name. */
function renameInRule(rule: JsonObject, rename: Rename): void {
  const isCore = asList(rule.apiGroups).some((group) => group === '' || group === '*');
  const namesFor = (name: string) =>
    asList(rule.resources).map((resource) => {
      const kind = getOwn(BY_PLURAL, String(resource));
      return kind ? rename({ kinds: [kind], name }) : name;
    });
  if (isCore && isList(rule.resourceNames) && asList(rule.resources).length)
    rule.resourceNames = rule.resourceNames.flatMap((name) =>
      typeof name === 'string' ? [...new Set(namesFor(name))] : [name],
    );
}

/**
 * Renames, in place, every ConfigMap and Secret that the schema shows an object to name. Keys of maps and free-form
 * values are the user's, and are never looked at.
 */
export function renameReferences(schema: Schema, object: JsonObject, rename: Rename): void {
  function visit(given: SchemaNode | undefined, value: unknown, field?: string, namespace?: string): unknown {
    const node = nodeFor(schema, given, value);
    if (typeof value === 'string') {
      const kind = kindNamedBy(field);
      return kind ? rename({ kinds: [kind], name: value, namespace }) : value;
    }
    if (isList(value)) return value.map((item) => visit(node.items, item, field, namespace));
    if (!isObject(value)) return value;

    const declared = (name: string) => (getOwn(node.properties, name) ? asText(value[name]) || undefined : undefined);
    for (const key of Object.keys(value)) {
      const child = childNode(node, key);
      if (!child || key === 'metadata') continue;
      const beside = declared(key.replace(/(Name)?$/, 'Namespace')) ?? declared('namespace');
      setOwn(value, key, visit(child, value[key], getOwn(node.properties, key) && key, beside));
    }
    const name = declared('name');
    const kinds = name && value !== object ? kindsOfReference(schema, node, value, [field, given?.ref]) : [];
    if (name && kinds.length)
      value.name = rename({ kinds, name, namespace: declared('namespace'), key: declared('key') });
    if (getOwn(node.properties, 'resourceNames')) renameInRule(value, rename);
    return value;
  }
  visit(rootNode(schema), object);
}
