import type { ErrorId } from './error-ids.ts';
import type { Remedy } from './remedy.ts';
import { idOfStatus } from './status-ids.ts';
import { describeTarget, type Target } from './text.ts';

/** The server's account of a failure. */
export interface Status {
  code?: number;
  reason?: string;
  message?: string;
  metadata?: { continue?: string };
  details?: {
    name?: string;
    group?: string;
    kind?: string;
    retryAfterSeconds?: number;
    causes?: { reason?: string; message?: string; field?: string }[];
  };
}

/** One thing wrong with an object. The path is in the caller's casing. */
export interface Problem {
  path: string;
  message: string;
}

export const describeProblem = ({ path, message }: Problem): string => (path ? `${path}: ${message}` : message);

const listProblems = (problems: readonly Problem[]): string => problems.map(describeProblem).join('\n  ');

/** What follows the problems in an error's message. */
const closingWords = new WeakMap<Error, string>();

/** What an error is made with, besides its message. */
export interface ErrorDetails {
  /** @default that of the error's class */
  id?: ErrorId | undefined;
  remedy?: Remedy | undefined;
  cause?: unknown;
}

/** The base of every error that perkind raises on purpose. */
export class PerkindError extends Error {
  /** The same in every copy of core, and whatever a bundler calls the class. */
  protected static readonly perkindName: string = 'PerkindError';
  protected static readonly defaultId: ErrorId = 'failed';
  override name = (this.constructor as typeof PerkindError).perkindName;
  /** What went wrong. Test this, and never the message. */
  readonly id: ErrorId;
  /** The advice in the message as data, where that is about an option. */
  declare readonly remedy?: Remedy;

  constructor(message?: string, details: ErrorDetails = {}) {
    super(message, details);
    this.id = details.id ?? (this.constructor as typeof PerkindError).defaultId;
    if (details.remedy) this.remedy = details.remedy;
  }

  /** Generated output carries its own copy of core, so `instanceof` also holds for the same class of another copy. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    if (!(value instanceof Error) || !Object.hasOwn(this, 'perkindName')) return false;
    for (let type: unknown = value.constructor; type; type = Object.getPrototypeOf(type))
      if ((type as typeof PerkindError).perkindName === this.perkindName) return true;
    return false;
  }
}

/** The kubeconfig, credentials or options cannot be used. */
export class ConfigError extends PerkindError {
  protected static override readonly perkindName: string = 'ConfigError';
  protected static override readonly defaultId: ErrorId = 'invalid-config';
}

/** A file or stream cannot be read as manifests. */
export class ManifestError extends PerkindError {
  protected static override readonly perkindName: string = 'ManifestError';
  protected static override readonly defaultId: ErrorId = 'invalid-manifest';
  readonly file: string;
  readonly line: number | undefined;

  constructor(file: string, line: number | undefined, cause: string) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${cause}`);
    this.file = file;
    this.line = line;
  }
}

/** No whole answer came from the server, retries included. */
export class ConnectionError extends PerkindError {
  protected static override readonly perkindName: string = 'ConnectionError';
  protected static override readonly defaultId: ErrorId = 'connection-failed';
  /** Whether a write may have taken effect all the same. */
  readonly mayHaveWritten: boolean;

  constructor(message: string, options: { mayHaveWritten: boolean } & ErrorDetails) {
    super(message, options);
    this.mayHaveWritten = options.mayHaveWritten;
  }
}

/** An object was refused before anything was sent. */
export class ValidationError extends PerkindError {
  protected static override readonly perkindName: string = 'ValidationError';
  protected static override readonly defaultId: ErrorId = 'invalid-object';
  readonly target: Target;
  readonly problems: Problem[];

  constructor(target: Target, problems: Problem[], details?: ErrorDetails) {
    super(`${describeTarget(target)}: ${listProblems(problems)}`, details);
    this.target = target;
    this.problems = problems;
  }
}

/** The cluster does not have this kind at this version. It never means that an object is absent. */
export class KindNotServedError extends PerkindError {
  protected static override readonly perkindName: string = 'KindNotServedError';
  protected static override readonly defaultId: ErrorId = 'kind-not-served';
  readonly target: Target;
  /** The apiVersions at which the cluster does serve the kind. */
  readonly servedVersions: string[];

  constructor(target: Target, servedVersions: string[], remedy: string) {
    const at = target.apiVersion ? ` at ${target.apiVersion}` : '';
    const subject = target.name ? `${describeTarget(target)}: the` : 'The';
    super(`${subject} cluster does not serve ${target.kind}${at}${remedy}`);
    this.target = target;
    this.servedVersions = servedVersions;
  }
}

/** The server refused a request. */
export class ApiError extends PerkindError {
  protected static override readonly perkindName: string = 'ApiError';
  protected static override readonly defaultId: ErrorId = 'request-refused';
  readonly target: Target;
  readonly status: Status;
  /** The HTTP status code. */
  readonly code: number;

  constructor(target: Target, status: Status & { code: number }, explanation = status.message, details?: ErrorDetails) {
    super(`${describeTarget(target)}: ${explanation ?? `HTTP ${status.code}`}`, {
      ...details,
      id: details?.id ?? idOfStatus(status),
    });
    this.target = target;
    this.status = status;
    this.code = status.code;
  }
}

/** 401: the credentials were not accepted, even after a refresh. */
export class UnauthorizedError extends ApiError {
  protected static override readonly perkindName: string = 'UnauthorizedError';
  protected static override readonly defaultId: ErrorId = 'unauthorized';
}

/** 403: RBAC, a quota or an admission rule said no. */
export class ForbiddenError extends ApiError {
  protected static override readonly perkindName: string = 'ForbiddenError';
  protected static override readonly defaultId: ErrorId = 'forbidden';
}

/** 404: the object, or its namespace, does not exist. */
export class NotFoundError extends ApiError {
  protected static override readonly perkindName: string = 'NotFoundError';
  protected static override readonly defaultId: ErrorId = 'not-found';
}

/** 409: it exists already, a precondition failed, or another manager owns a field. */
export class ConflictError extends ApiError {
  protected static override readonly perkindName: string = 'ConflictError';
  protected static override readonly defaultId: ErrorId = 'conflict';
}

/** 410: the resourceVersion or continue token is too old. */
export class ExpiredError extends ApiError {
  protected static override readonly perkindName: string = 'ExpiredError';
  protected static override readonly defaultId: ErrorId = 'expired';
}

/** The server found the object invalid. */
export class InvalidError extends ApiError {
  protected static override readonly perkindName: string = 'InvalidError';
  protected static override readonly defaultId: ErrorId = 'invalid';
  readonly problems: Problem[];

  constructor(
    target: Target,
    status: Status & { code: number },
    problems: Problem[],
    advice = '',
    details?: ErrorDetails,
  ) {
    super(target, status, `${problems.length ? listProblems(problems) : status.message}${advice}`, details);
    closingWords.set(this, advice);
    this.problems = problems;
  }
}

/** The object has fields that the server does not know. */
export class UnknownFieldError extends InvalidError {
  protected static override readonly perkindName: string = 'UnknownFieldError';
  override readonly id: ErrorId = 'unknown-field';
}

/** The change touches a field that cannot change once the object exists. */
export class ImmutableFieldError extends InvalidError {
  protected static override readonly perkindName: string = 'ImmutableFieldError';
  override readonly id: ErrorId = 'immutable-field';
}

/** Changes an error's problems, and writes its message again from them. */
export function respellProblems(error: InvalidError | ValidationError, spell: (problem: Problem) => Problem): void {
  const [before, problems] = [listProblems(error.problems), error.problems.map(spell)];
  if (listProblems(problems) === before) return;
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? '';
  Object.assign(error, { problems });
  error.message = `${describeTarget(error.target)}: ${listProblems(problems)}${closingWords.get(error) ?? ''}`;
  error.stack = `${error.name}: ${error.message}${frames}`;
}
