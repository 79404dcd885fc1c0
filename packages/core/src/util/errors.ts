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

const listProblems = (problems: readonly Problem[]): string =>
  problems.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('\n  ');

/** The base of every error that perkind raises on purpose. */
export class PerkindError extends Error {
  /** The same in every copy of core, and whatever a bundler calls the class. */
  protected static readonly perkindName: string = 'PerkindError';
  override name = (this.constructor as typeof PerkindError).perkindName;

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
}

/** A file or stream cannot be read as manifests. */
export class ManifestError extends PerkindError {
  protected static override readonly perkindName: string = 'ManifestError';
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
  /** Whether a write may have taken effect all the same. */
  readonly mayHaveWritten: boolean;

  constructor(message: string, options: { mayHaveWritten: boolean; cause?: unknown }) {
    super(message, options);
    this.mayHaveWritten = options.mayHaveWritten;
  }
}

/** An object was refused before anything was sent. */
export class ValidationError extends PerkindError {
  protected static override readonly perkindName: string = 'ValidationError';
  readonly target: Target;
  readonly problems: Problem[];

  constructor(target: Target, problems: Problem[]) {
    super(`${describeTarget(target)}: ${listProblems(problems)}`);
    this.target = target;
    this.problems = problems;
  }
}

/** The cluster does not have this kind at this version. It never means that an object is absent. */
export class KindNotServedError extends PerkindError {
  protected static override readonly perkindName: string = 'KindNotServedError';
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
  readonly target: Target;
  readonly status: Status;
  /** The HTTP status code. */
  readonly code: number;

  constructor(target: Target, status: Status & { code: number }, explanation = status.message) {
    super(`${describeTarget(target)}: ${explanation ?? `HTTP ${status.code}`}`);
    this.target = target;
    this.status = status;
    this.code = status.code;
  }
}

/** 401: the credentials were not accepted, even after a refresh. */
export class UnauthorizedError extends ApiError {
  protected static override readonly perkindName: string = 'UnauthorizedError';
}

/** 403: RBAC, a quota or an admission rule said no. */
export class ForbiddenError extends ApiError {
  protected static override readonly perkindName: string = 'ForbiddenError';
}

/** 404: the object, or its namespace, does not exist. */
export class NotFoundError extends ApiError {
  protected static override readonly perkindName: string = 'NotFoundError';
}

/** 409: it exists already, a precondition failed, or another manager owns a field. */
export class ConflictError extends ApiError {
  protected static override readonly perkindName: string = 'ConflictError';
}

/** 410: the resourceVersion or continue token is too old. */
export class ExpiredError extends ApiError {
  protected static override readonly perkindName: string = 'ExpiredError';
}

/** The server found the object invalid. */
export class InvalidError extends ApiError {
  protected static override readonly perkindName: string = 'InvalidError';
  readonly problems: Problem[];

  constructor(target: Target, status: Status & { code: number }, problems: Problem[], remedy = '') {
    super(target, status, `${problems.length ? listProblems(problems) : status.message}${remedy}`);
    this.problems = problems;
  }
}

/** The object has fields that the server does not know. */
export class UnknownFieldError extends InvalidError {
  protected static override readonly perkindName: string = 'UnknownFieldError';
}

/** The change touches a field that cannot change once the object exists. */
export class ImmutableFieldError extends InvalidError {
  protected static override readonly perkindName: string = 'ImmutableFieldError';
}
