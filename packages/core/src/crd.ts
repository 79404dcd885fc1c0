/**
 * Kinds of your own: a descriptor and a CustomResourceDefinition, from a schema.
 * @module
 */
export type { CustomKind } from './extensions/crd/custom-kind.ts';
export { defineKind } from './extensions/crd/define-kind.ts';
export { field, type StatusCondition } from './extensions/crd/field.ts';
export type { ObjectMeta } from './extensions/crd/object-meta.ts';
export type {
  CustomObject,
  DefinedKind,
  KindOptions,
  ObjectOf,
  PrinterColumn,
  ScalePaths,
  StandardJsonSchema,
  VersionOptions,
} from './extensions/crd/types.ts';
export { migrateStorage } from './extensions/crd/migration/migrate-storage.ts';
export type { MigrateStorageOptions, StorageMigration, UnmigratedObject } from './extensions/crd/migration/types.ts';
