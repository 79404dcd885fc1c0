import type { Feature, Kind, WireObject } from '../../index.ts';

/** What `defineKind` gives, whatever its versions. */
export interface CustomKind<Shape = unknown, Features extends Feature = Feature> extends Kind<Shape, Features> {
  /** The CustomResourceDefinition, with every version. */
  readonly crd: WireObject;
  /** The same kind, at another of its versions. */
  at(version: string): CustomKind;
  /** A copy of an object of any version, in another. */
  convert(object: object, version: string): unknown;
}
