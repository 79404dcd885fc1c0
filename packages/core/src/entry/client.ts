// All that index.ts exports, less the tasks. The tasks, and the extensions that they use, import this and so make no cycle.
export { connect } from '../client/connect.ts';
export { setDefaultCluster } from '../client/default-cluster.ts';
export { define, type Defined, type DefineOptions } from '../client/define.ts';
export { readinessOf } from '../client/readiness-of.ts';
export { hashed } from '../client/hashed.ts';
export type { RenderContext } from '../client/render-context.ts';
export type { NestedObjects } from '../manifest/nested.ts';
export { toYaml } from '../manifest/yaml.ts';
export {
  parseManifests,
  readManifests,
  type ManifestSource,
  type ParseOptions,
  type ReadOptions,
} from '../manifest/read.ts';
export { beforeAndAfter } from '../client/before-and-after.ts';
export { diffObjects } from '../client/diff-objects.ts';
export { unifiedDiff } from '../client/unified-diff.ts';
export { toSnake, toWire } from '../schema/casing.ts';
export { validate, type ValidateOptions } from '../schema/validate.ts';

export {
  ApiError,
  ConfigError,
  ConflictError,
  ConnectionError,
  ExpiredError,
  ForbiddenError,
  ImmutableFieldError,
  InvalidError,
  KindNotServedError,
  ManifestError,
  NotFoundError,
  PerkindError,
  UnauthorizedError,
  UnknownFieldError,
  ValidationError,
  type ErrorDetails,
  type Problem,
  type Status,
} from '../util/errors.ts';
export type { ErrorId } from '../util/error-ids.ts';
export type { Remedy } from '../util/remedy.ts';
export { WaitError } from '../readiness/wait-error.ts';
export { RecreateError } from '../apply/recreate/recreate-error.ts';
export { SetError } from '../sets/set-error.ts';

export type * from '../api/types.ts';
export type * from '../apply/types.ts';
export type * from '../client/api-types.ts';
export type * from '../client/cluster-types.ts';
export type * from '../client/input-types.ts';
export type * from '../client/plan-types.ts';
export type * from '../client/stream-types.ts';
export type * from '../gate/types.ts';
export type { ConnectOptions, Impersonation, KubeConfigLike } from '../connection/options.ts';
export type { RequestEvent } from '../connection/request-events.ts';
export type * from '../readiness/types.ts';
export type { Casing, Feature, Has, Kind, KindInfo, Verb } from '../schema/kind.ts';
export type { Schema, SchemaNode } from '../schema/node.ts';
export type * from '../schema/stored.ts';
export type * from '../sets/types.ts';
export type { KubernetesObject, ManagedFieldsEntry, WireMetadata, WireObject } from '../util/object.ts';
export type { Target } from '../util/text.ts';
