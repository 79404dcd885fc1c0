/**
 * Kinds of your own: a descriptor and a CustomResourceDefinition, from a schema.
 * @module
 */
export type { CustomKind } from './extensions/crd/custom-kind.ts';
