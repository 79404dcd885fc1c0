// The server matches what it sends. These are for what we have written ourselves, and for a list from a cache.
import { getOwn } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { Scope } from './kind-client.ts';

/** One term of a selector. `a=1` is `a in (1)`, and `a!=1` is `a notin (1)`. */
export interface Requirement {
  key: string;
  operator: 'in' | 'notin' | 'exists' | 'absent' | '<' | '>';
  values: string[];
}

export type Labels = Record<string, string>;

const LABEL_TERM = /^\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=|<|>)\s*([\w.-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*$/;

function parseLabelTerm(term: string): Requirement | undefined {
  const [, not, key, sign, one = '', word, several = ''] = LABEL_TERM.exec(term) ?? [];
  if (!key) return undefined;
  if (word === 'in' || word === 'notin')
    return { key, operator: word, values: several.split(',').map((item) => item.trim()) };
  if (sign === '<' || sign === '>') return { key, operator: sign, values: [one] };
  if (sign) return { key, operator: sign === '!=' ? 'notin' : 'in', values: [one] };
  return { key, operator: not ? 'absent' : 'exists', values: [] };
}

/** Has undefined for a term that only the server can judge. */
export const parseLabelSelector = (selector: string | undefined): (Requirement | undefined)[] =>
  (selector?.split(/,(?![^(]*\))/) ?? []).map(parseLabelTerm);

export function allows({ operator, values }: Requirement, value: string | undefined): boolean {
  if (operator === 'exists' || operator === 'absent') return (value !== undefined) === (operator === 'exists');
  if (operator === '<') return Number(value) < Number(values[0]);
  if (operator === '>') return Number(value) > Number(values[0]);
  return values.some((item) => item === value) === (operator === 'in');
}

export const isMetBy = (requirement: Requirement, labels: Labels | undefined): boolean =>
  allows(requirement, getOwn(labels, requirement.key));

/** Undefined if only the server can tell, as what a field selector means is up to each kind. */
export function matches({ labelSelector, fieldSelector }: Scope, { metadata }: WireObject): boolean | undefined {
  const verdicts = parseLabelSelector(labelSelector).map(
    (term) => term && isMetBy(term, metadata.labels as Labels | undefined),
  );
  if (verdicts.includes(false)) return false;
  return fieldSelector || verdicts.includes(undefined) ? undefined : true;
}

export const isSelective = ({ labelSelector, fieldSelector }: Scope): boolean =>
  Boolean(labelSelector ?? fieldSelector);
