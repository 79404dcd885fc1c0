import { getOwn, sameJson } from '@perkind/core/json';
import {
  reachableFrom,
  shortTypeName,
  type Definitions,
  type OpenApiSchema,
  type SchemaNode,
} from '@perkind/core/spec';

/** A Go struct that is no pointer. Left out, it is decoded as empty and validated as that, and it is always sent. */
export const isValueStruct = (field: OpenApiSchema): boolean => field.$ref !== undefined && sameJson(field.default, {});

/** Required by the spec, but unchecked in at least one place. A type has one form wherever it occurs, so the loosest wins. */
const SOMETIMES_UNCHECKED: Record<string, string[]> = {
  // A StatefulSet's claim template takes the place of a volume of its name.
  PersistentVolumeClaimVolumeSource: ['claimName'],
  // Any operator and any label value will do, the empty ones too.
  FieldSelectorRequirement: ['operator'],
  ForZone: ['name'],
  // Dropped unread: the first always, the others unless a feature gate is on.
  ConfigMapNodeConfigSource: ['kubeletConfigKey', 'name', 'namespace'],
  CapacityRequestPolicyRange: ['min'],
  CounterSet: ['counters', 'name'],
  DeviceCounterConsumption: ['counterSet', 'counters'],
  DeviceTaint: ['effect', 'key'],
};

/** The server drops a status that is sent with its object, and checks little of one that is sent alone. */
function withoutStatus(schema: OpenApiSchema): OpenApiSchema {
  const { status, ...properties } = schema.properties ?? {};
  return properties.metadata ? { ...schema, properties } : schema;
}

/**
 * The fields that the server refuses to go without, for those of Kubernetes' own definitions that users write: what the
 * descriptor requires, and each struct that holds such a field and cannot be absent, such as a Deployment's `spec`.
 */
export function findRequiredFields(
  own: Definitions,
  nodes: Map<string, SchemaNode>,
  roots: string[],
): Map<string, string[]> {
  const written = Object.fromEntries(Object.entries(own).map(([name, schema]) => [name, withoutStatus(schema)]));
  const required = new Map<string, string[]>();

  function visit(name: string): string[] {
    const schema = getOwn(written, name);
    if (!schema || required.has(name)) return required.get(name) ?? [];
    const unchecked = getOwn(SOMETIMES_UNCHECKED, shortTypeName(name));
    const declared = (nodes.get(name)?.required ?? []).filter((field) => !unchecked?.includes(field));
    // Set before the descent, in case a damaged spec has a struct hold itself.
    required.set(name, declared);
    const implied = Object.entries(schema.properties ?? {})
      .filter(([field]) => !schema['x-perkind-lenient']?.includes(field))
      .filter(([, field]) => isValueStruct(field) && visit(field.$ref ?? '').length)
      .map(([field]) => field);
    required.set(name, [...new Set([...declared, ...implied])]);
    return visit(name);
  }
  reachableFrom(written, roots).forEach(visit);
  return required;
}
