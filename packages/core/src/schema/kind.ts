import type { Schema } from './node.ts';

export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete';
export type Casing = 'wire' | 'snake';

/** What a kind has: a namespace, verbs and subresources. It decides which methods its API offers. */
export type Feature = 'namespaced' | Verb | 'status' | 'scale' | 'log' | 'eviction' | 'token';

/** Where a kind is served and what can be done with it. */
export interface KindInfo {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly verbs: readonly string[];
  readonly subresources: readonly string[];
  /** Defined by a CustomResourceDefinition. */
  readonly custom?: true;
}

/** A kind with more features passes for one with fewer. All of `Feature` says "not known", and passes either way. */
export type Has<Features extends Feature> = {
  [Name in Feature extends Features ? never : Feature]?: Name extends Features ? true : boolean;
};

/**
 * A descriptor: the data that a kind package exports. As a parameter's type, `Features` are those that it must have.
 * @example const readStatus = <Shape>(kind: Kind<Shape, 'status'>, ref: Ref) => cluster.api(kind).status.get(ref);
 */
export interface Kind<
  Shape = unknown,
  Features extends Feature = Feature,
  Flat = unknown,
  Named = unknown,
> extends KindInfo {
  /** The descriptor format. */
  readonly format: number;
  /** Every version of this kind in the spec that the descriptor came from, the preferred one first. */
  readonly versions: readonly string[];
  readonly casing: Casing;
  readonly schema: Schema;
  /** Carries types only. It is never set. */
  readonly '~types'?: { object: Shape; flat: Flat; named: Named; features(all: Features): void; has: Has<Features> };
}

export const formatApiVersion = ({ group, version }: Pick<KindInfo, 'group' | 'version'>): string =>
  group ? `${group}/${version}` : version;

/** The path of a group and version: `/api/v1` or `/apis/apps/v1`. */
export const apiPath = ({ group, version }: Pick<KindInfo, 'group' | 'version'>): string =>
  group ? `/apis/${encodeURIComponent(group)}/${encodeURIComponent(version)}` : `/api/${encodeURIComponent(version)}`;

/** `Deployment.apps`, or `Secret` in the core group: a kind whatever its version. */
export const formatGroupKind = ({ group, kind }: Pick<KindInfo, 'group' | 'kind'>): string =>
  group ? `${kind}.${group}` : kind;

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}
