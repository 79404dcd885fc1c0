import type { WireObject } from '../../index.ts';
import type { CustomKind } from './custom-kind.ts';
import type { ObjectMeta } from './object-meta.ts';

/** A schema of any library that has Standard JSON Schema, such as Zod, ArkType or Valibot. */
export interface StandardJsonSchema {
  readonly '~standard': {
    readonly vendor: string;
    readonly types?: { readonly input: unknown; readonly output: unknown } | undefined;
    readonly jsonSchema: {
      input(options: { target: 'draft-2020-12'; libraryOptions?: Record<string, unknown> }): Record<string, unknown>;
    };
  };
}

/** A column of `kubectl get`. */
export interface PrinterColumn {
  name: string;
  /** @example '.status.conditions[?(@.type=="Ready")].status' */
  jsonPath: string;
  /** @default that of the field */
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  description?: string;
  /**
   * Above 0, only `-o wide` shows the column.
   * @default 0
   */
  priority?: number;
}

/** Where `kubectl scale` and autoscalers find the replicas. */
export interface ScalePaths {
  /** @example '.spec.replicas' */
  specReplicasPath: string;
  /** @example '.status.replicas' */
  statusReplicasPath: string;
  /** A string field that holds the selector of the pods. An autoscaler needs it. */
  labelSelectorPath?: string;
}

/** One version of a kind. */
export interface VersionOptions {
  spec: StandardJsonSchema;
  /** With it, the version has the status subresource. */
  status?: StandardJsonSchema;
  /** Objects are stored in this version. One of several versions must say so. */
  storage?: boolean;
  columns?: readonly PrinterColumn[];
  scale?: ScalePaths;
  /** The server warns those who use this version, with this text if you give one. */
  deprecated?: boolean | string;
  /** From a whole object of this version to the `{ spec, status }` of the storage version. */
  toStorage?: (object: never) => unknown;
  /** From a whole object of the storage version to the `{ spec, status }` of this one. */
  fromStorage?: (object: never) => unknown;
}

/** The options of `defineKind`, less the types that it infers. */
export interface KindOptions {
  /** @example 'db.example.com' */
  group: string;
  /** @example 'Database' */
  kind: string;
  /** @default the kind in lower case, made plural as in English: databases, policies, ingresses */
  plural?: string;
  /** @default 'Namespaced' */
  scope?: 'Namespaced' | 'Cluster';
  /** Other names for kubectl. */
  shortNames?: readonly string[];
  versions: Record<string, VersionOptions>;
}

/** The fields of an object beside its `spec` and `status`. */
export interface ObjectHeader<Name extends string, Read> {
  /** Filled in if left out. */
  apiVersion?: string;
  /** Filled in if left out. */
  kind?: Name;
  metadata?: ObjectMeta;
  /** Carries the type that `Stored` gives. It is never set. */
  readonly '~stored'?: Read & { apiVersion: string; kind: Name };
}

/** What the types know of a version. */
export interface VersionTypes {
  written: unknown;
  read: unknown;
  subresources: 'status' | 'scale';
}

/** An object of a kind of your own, as it is written. `Stored` gives it as it is read. */
export type CustomObject<Name extends string, Written, Read> = ObjectHeader<Name, Read> & Written;

/** What `defineKind` gives: a Kind at one of its versions. */
export interface DefinedKind<
  Name extends string,
  Versions extends Record<keyof Versions, VersionTypes>,
  Version extends keyof Versions,
  Scope extends 'Namespaced' | 'Cluster',
> extends CustomKind<
  CustomObject<Name, Versions[Version]['written'], Versions[Version]['read']>,
  | ('get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete')
  | (Scope extends 'Namespaced' ? 'namespaced' : never)
  | Versions[Version]['subresources']
> {
  /** The CustomResourceDefinition, with every version. */
  readonly crd: WireObject;
  /** The same kind, at another of its versions. */
  at<Other extends keyof Versions & string>(version: Other): DefinedKind<Name, Versions, Other, Scope>;
  /** A copy of an object of any version, in another. */
  convert<Other extends keyof Versions & string>(
    object: object,
    version: Other,
  ): CustomObject<Name, Versions[Other]['written'], Versions[Other]['read']>;
}

/** The type of the objects of a kind, as they are written. */
export type ObjectOf<Descriptor extends { '~types'?: { object: unknown } }> = NonNullable<
  Descriptor['~types']
>['object'];
