// What Kubernetes promises for a version of one of its own kinds. No spec says it. A CRD's versions are its author's affair.
import type { Kind } from '@perkind/core';
import { isKubernetesType, rootNode } from '@perkind/core/spec';

export const stageOf = (version: string): string | undefined => /^v\d+(alpha|beta)\d+$/.exec(version)?.[1];

/** `alpha`, `beta`, or undefined for a stable version and for another project's kind. */
export const ownStageOf = ({ custom, schema, version }: Kind): string | undefined =>
  !custom && isKubernetesType(schema.root) ? stageOf(version) : undefined;

/** The stable version that has taken the place of an alpha or beta one. */
export const successorOf = (kind: Kind): string | undefined =>
  ownStageOf(kind) && kind.versions.find((version) => /^v\d+$/.test(version));

export const isDeprecated = (kind: Kind): boolean => Boolean(rootNode(kind.schema).deprecated ?? successorOf(kind));
