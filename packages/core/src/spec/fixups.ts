import { mapValues } from '../util/json.ts';
import { shortTypeName, type OpenApiSchema } from './openapi.ts';

interface DefinitionSource {
  /** The definition's full name. */
  name: string;
  /** Swagger 2.0, which carries no defaults. */
  swagger: boolean;
}

/** A repair of a fault in upstream specs. It gives undefined where it does not apply. */
type Fixup = (schema: OpenApiSchema, origin: DefinitionSource) => OpenApiSchema | undefined;

/** Whether a definition is one of Kubernetes' own Go types. */
export const isKubernetesType = (name: string): boolean =>
  /^io\.k8s\.(api|apimachinery|apiextensions-apiserver|kube-aggregator)\./.test(name);

/** Swagger calls a quantity a string, and neither format says what the string must look like. */
const quantityIsItsOwnFormat: Fixup = (_schema, { name }) =>
  name.endsWith('resource.Quantity') ? { format: 'quantity' } : undefined;

/** Old specs show the Go struct's `Raw` field, and new ones say "object". On the wire it is any JSON. */
const rawExtensionIsFreeForm: Fixup = (_schema, { name }) => (name.endsWith('runtime.RawExtension') ? {} : undefined);

/** These unions are published with no type, which would hide a CRD's nested schemas from casing and from typing. */
const crdSchemaUnionsHaveTypes: Fixup = (_schema, { name }) => {
  const [, props, other] = /^(.*\.JSONSchemaProps)Or(Array|Bool|StringArray)$/.exec(name) ?? [];
  if (!props) return undefined;
  const items = other === 'Array' ? { $ref: props } : { type: 'string' };
  return { oneOf: [{ $ref: props }, other === 'Bool' ? { type: 'boolean' } : { type: 'array', items }] };
};

/** For a Go type, "required" only means that the field lacks `omitempty`. The server accepts these when absent. */
const ACCEPTED_WHEN_ABSENT: Record<string, string[]> = {
  CSIDriver: ['spec'],
  CSINode: ['spec'],
  CSINodeSpec: ['drivers'],
  ClusterTrustBundleProjection: ['path'],
  ContainerResizePolicy: ['resourceName', 'restartPolicy'],
  ContainerRestartRule: ['action'],
  ContainerRestartRuleOnExitCodes: ['operator'],
  ControllerRevision: ['revision'],
  Counter: ['value'],
  CustomResourceDefinitionVersion: ['served', 'storage'],
  DeviceCapacity: ['value'],
  DeviceClass: ['spec'],
  EndpointSlice: ['endpoints'],
  Event: ['involvedObject', 'eventTime'],
  FileKeySelector: ['volumeName', 'path', 'key'],
  HTTPHeader: ['value'],
  ISCSIPersistentVolumeSource: ['lun'],
  ISCSIVolumeSource: ['lun'],
  LimitRangeSpec: ['limits'],
  NetworkPolicySpec: ['podSelector'],
  PodCertificateProjection: ['signerName', 'keyType'],
  PodFailurePolicy: ['rules'],
  PodFailurePolicyOnPodConditionsPattern: ['status'],
  PreferredSchedulingTerm: ['preference'],
  PriorityClass: ['value'],
  ProjectedVolumeSource: ['sources'],
  ResourceClaim: ['spec'],
  ResourceClaimTemplate: ['spec'],
  ResourceClaimTemplateSpec: ['spec'],
  ResourcePool: ['generation'],
  RoleRef: ['apiGroup'],
  ScaleIOPersistentVolumeSource: ['secretRef'],
  ScaleIOVolumeSource: ['secretRef'],
  SleepAction: ['seconds'],
  StatefulSetSpec: ['serviceName'],
  Sysctl: ['value'],
  TokenRequest: ['audience'],
};

/** Of another project's Go types we cannot know which required fields are checked, so none is taken to be. */
const requiredOnlyWhereChecked: Fixup = (schema, { name }) => {
  const lenient = isKubernetesType(name) ? ACCEPTED_WHEN_ABSENT[shortTypeName(name)] : schema.required;
  return Array.isArray(lenient) ? { ...schema, 'x-perkind-lenient': lenient } : undefined;
};

const ZERO_VALUES: Record<string, unknown> = { string: '', integer: 0, number: 0, boolean: false, object: {} };

/** OpenAPI 3 gives a required Go field its zero value as default, which makes it optional on input. Swagger lacks that. */
const swaggerGetsZeroDefaults: Fixup = (schema, { swagger }) => {
  if (!swagger || !schema.required || !schema.properties) return undefined;
  const properties = mapValues(schema.properties, (field, name) =>
    schema.required?.includes(name) ? { default: ZERO_VALUES[field.type ?? 'object'], ...field } : field,
  );
  return { ...schema, properties };
};

/** Repairs for definitions made from Go types. A CRD's schema is what the server enforces, and needs none. */
export const FIXUPS: Record<string, Fixup> = {
  quantityIsItsOwnFormat,
  rawExtensionIsFreeForm,
  crdSchemaUnionsHaveTypes,
  requiredOnlyWhereChecked,
  swaggerGetsZeroDefaults,
};

export const applyFixups = (schema: OpenApiSchema, origin: DefinitionSource): OpenApiSchema =>
  Object.values(FIXUPS).reduce((fixed, fixup) => fixup(fixed, origin) ?? fixed, schema);
