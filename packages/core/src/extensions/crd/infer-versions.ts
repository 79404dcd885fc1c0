import type { ObjectMeta } from './object-meta.ts';
import type { StandardJsonSchema, VersionOptions } from './types.ts';

// `versions` is inferred as one record for each option. Inferred as a whole, it could not type its own functions.

export type At<ByVersion, Version> = Version extends keyof ByVersion ? ByVersion[Version] : unknown;

export type Flagged<Flags> = { [Version in keyof Flags]: Flags[Version] extends true ? Version : never }[keyof Flags];

/** The version with `storage: true`, or the only one. */
export type StorageVersion<Specs, Flags> = ([Flagged<Flags>] extends [never] ? keyof Specs : Flagged<Flags>) &
  keyof Specs;

/** As it is written, or with its defaults. */
export type Side = 'input' | 'output';

export type Inferred<Schema, Of extends Side> = Schema extends StandardJsonSchema
  ? NonNullable<Schema['~standard']['types']>[Of]
  : never;

export type SpecField<Spec> = undefined extends Spec ? { spec?: Spec } : { spec: Spec };
export type StatusField<Status> = [Status] extends [never] ? unknown : { status?: Status };

/** The `{ spec, status }` of a version. As a conditional type, it shows in hovers as its fields and not by its name. */
export type ContentAt<Specs, Statuses, Version, Of extends Side> = SpecField<Inferred<At<Specs, Version>, Of>> &
  StatusField<Inferred<At<Statuses, Version>, Of>> extends infer Content
  ? { [Field in keyof Content]: Content[Field] }
  : never;

/** Makes the `{ spec, status }` of one version from a whole object of another. */
export type Conversion<From, To> = (object: From & { apiVersion: string; kind: string; metadata: ObjectMeta }) => To;

/** Adds nothing to a type that is a schema: TypeScript 5 cannot intersect one of ArkType's with another. */
export type MustBeSchema<Given> = Given extends StandardJsonSchema ? unknown : StandardJsonSchema;

export type InferredVersions<Specs, Statuses, Flags, Scales> = {
  [Version in keyof Specs]: { spec: Specs[Version] };
} & { [Version in keyof Statuses]: { status?: Statuses[Version] } } & {
  [Version in keyof Flags]: { storage?: Flags[Version] };
} & { [Version in keyof Scales]: { scale?: Scales[Version] } } & NoInfer<{
    [Version in keyof Specs]: Omit<VersionOptions, 'spec' | 'status' | 'toStorage' | 'fromStorage'> & {
      spec: MustBeSchema<Specs[Version]>;
      /** With it, the version has the status subresource. */
      status?: MustBeSchema<At<Statuses, Version>>;
      /** From a whole object of this version to the `{ spec, status }` of the storage version. */
      toStorage?: Conversion<
        ContentAt<Specs, Statuses, Version, 'output'>,
        ContentAt<Specs, Statuses, StorageVersion<Specs, Flags>, 'input'>
      >;
      /** From a whole object of the storage version to the `{ spec, status }` of this one. */
      fromStorage?: Conversion<
        ContentAt<Specs, Statuses, StorageVersion<Specs, Flags>, 'output'>,
        ContentAt<Specs, Statuses, Version, 'input'>
      >;
    };
  }>;

export type TypesOfVersions<Specs, Statuses, Scales> = {
  -readonly [Version in keyof Specs]: {
    written: ContentAt<Specs, Statuses, Version, 'input'>;
    read: ContentAt<Specs, Statuses, Version, 'output'>;
    subresources:
      | (At<Statuses, Version> extends StandardJsonSchema ? 'status' : never)
      | (At<Scales, Version> extends object ? 'scale' : never);
  };
} & {};
