import type { Target } from '@perkind/core';
import { splitApiVersion } from '@perkind/core/spec';

/** `deployment.apps/web`, as kubectl names objects. */
export function resourceName({ apiVersion = '', kind, name = '' }: Target): string {
  const { group } = splitApiVersion(apiVersion);
  return `${kind.toLowerCase()}${group && `.${group}`}/${name}`;
}
