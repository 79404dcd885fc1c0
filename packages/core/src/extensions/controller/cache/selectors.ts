// The server matches what it sends. These are for what we have written ourselves, and for a list from a cache.
import type { WireObject } from '../../../util/object.ts';
import { isMetBy, parseLabelSelector } from '../../../util/label-selector.ts';
import type { Scope } from './kind-client.ts';

export type Labels = Record<string, string>;

/** Undefined if only the server can tell, as what a field selector means is up to each kind. */
export function matches({ labelSelector, fieldSelector }: Scope, { metadata }: WireObject): boolean | undefined {
  const verdicts = parseLabelSelector(labelSelector).map((term) => term && isMetBy(term, metadata.labels));
  if (verdicts.includes(false)) return false;
  return fieldSelector || verdicts.includes(undefined) ? undefined : true;
}

export const isSelective = ({ labelSelector, fieldSelector }: Scope): boolean =>
  Boolean(labelSelector ?? fieldSelector);
