export { connect } from './client/connect.ts';
export { readManifests, type ManifestSource, type ReadOptions } from './manifest/read.ts';
export { unifiedDiff } from './client/unified-diff.ts';
export { runTask } from './extensions/task/run-task.ts';
export { toSnake, toWire } from './schema/casing.ts';
export { validate, type ValidateOptions } from './schema/validate.ts';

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
  type Problem,
  type Status,
} from './util/errors.ts';
export { WaitError } from './readiness/wait-error.ts';
export { RecreateError } from './apply/recreate-error.ts';
export { SetError } from './sets/set-error.ts';

export type { ConnectOptions } from './connection/options.ts';
export type { KubernetesObject } from './util/object.ts';
export type { Kind } from './schema/kind.ts';
export type { TaskOptions, TaskParameters, TaskResult } from './extensions/task/types.ts';
export type {
  Api,
  Change,
  Cluster,
  EnsureOptions,
  JsonPatchOperation,
  ListOptions,
  Ref,
  RemoveOptions,
  RequestOptions,
  Result,
  ServedKind,
  SetEntry,
  SetOptions,
  SetResult,
  Stored,
  WaitOptions,
  WatchEvent,
  WatchOptions,
} from './client/types.ts';
