import type { Kind, Stored } from '../../../index.ts';
import type { FieldPathOf, Unvalidated, Validated } from './object-types.ts';

/** What a request does to its object. */
export type AdmissionOperation = 'CREATE' | 'UPDATE' | 'DELETE';

/** Who made a request. */
export interface AdmissionUser {
  username: string;
  uid?: string;
  groups: string[];
  extra?: Record<string, string[]>;
}

/** Which labels an object must have, as in a Deployment's `selector`. */
export interface AdmissionSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist'; values?: string[] }[];
}

/** What a handler knows of the request, and how it answers. */
export interface AdmissionContext<Shape> {
  operation: AdmissionOperation;
  /** The object as it is stored. There is none in a `CREATE`. */
  old: Stored<Shape> | undefined;
  user: AdmissionUser;
  /** Nothing will be stored, so the handler must change nothing elsewhere. */
  dryRun: boolean;
  /** Aborts when the handler's time is up. */
  readonly signal: AbortSignal;
  /**
   * Refuses the request. The handler goes on, and every denial is reported. An empty path is the object as a whole.
   * @example deny('spec.users[0].name', 'is reserved')
   */
  deny: <Path extends string>(path: FieldPathOf<Shape, Path>, message: string) => void;
  /** Shows a warning to whoever made the request. */
  warn: (message: string) => void;
}

/** The handlers of `admission`, and which requests they get. */
export interface AdmissionOptions<Shape> {
  /** Changes the object in place, before the server validates it. It is not called for a `DELETE`. */
  mutate?: (object: Unvalidated<Shape>, context: AdmissionContext<Shape>) => void | Promise<void>;
  /** Judges the object after all mutations, and the server's own validation. In a `DELETE` it is the stored one. */
  validate?: (object: Validated<Shape>, context: AdmissionContext<Shape>) => void | Promise<void>;
  /** @default ['CREATE', 'UPDATE'] */
  operations?: readonly AdmissionOperation[];
  /**
   * Whether a request is refused or allowed if the operator cannot be reached, or a handler throws or stalls.
   * @default 'Fail', but 'Ignore' for a cluster-scoped kind that is neither the operator's own nor Namespace
   */
  failurePolicy?: 'Fail' | 'Ignore';
  /**
   * The milliseconds that each handler may take, up to 28,000.
   * @default 5000
   */
  timeout?: number;
  /** Only for objects in namespaces with these labels. */
  namespaceSelector?: AdmissionSelector;
  /** Only for objects that have these labels, before or after the change. */
  objectSelector?: AdmissionSelector;
}

/** What `admission` gives, for the `webhooks` of an operator. */
export interface Admission {
  readonly kind: Kind;
  readonly options: Omit<AdmissionOptions<unknown>, 'mutate' | 'validate'> & {
    mutate?: (object: never, context: never) => unknown;
    validate?: (object: never, context: never) => unknown;
    operations: readonly AdmissionOperation[];
    timeout: number;
  };
}
