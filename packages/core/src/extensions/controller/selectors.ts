// The server matches what it sends. These are for what we have written ourselves, and for a list from a cache.
import type { Scope } from '../../client/wire-api.ts';
import { asText, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';

const LABEL_TERM = /^\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=|<|>)\s*([\w.-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*$/;

/** Undefined for a term that only the server can judge. */
function matchesLabel(term: string, object: WireObject): boolean | undefined {
  const [, not, key, sign, one = '', word, several = ''] = LABEL_TERM.exec(term) ?? [];
  if (!key) return undefined;
  const value = asText(dig(object, 'metadata', 'labels', key));
  if (word) return several.split(',').some((item) => item.trim() === value) === (word === 'in');
  if (sign === '<') return Number(value) < Number(one);
  if (sign === '>') return Number(value) > Number(one);
  return sign ? (value === one) === (sign !== '!=') : (value === undefined) === Boolean(not);
}

/** Undefined if only the server can tell, as what a field selector means is up to each kind. */
export function matches({ labelSelector, fieldSelector }: Scope, object: WireObject): boolean | undefined {
  const verdicts = (labelSelector?.split(/,(?![^(]*\))/) ?? []).map((term) => matchesLabel(term, object));
  if (verdicts.includes(false)) return false;
  return fieldSelector || verdicts.includes(undefined) ? undefined : true;
}

export const isSelective = ({ labelSelector, fieldSelector }: Scope): boolean =>
  Boolean(labelSelector ?? fieldSelector);
