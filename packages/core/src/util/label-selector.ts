// Label selectors, for objects that the server is not asked about.
import { getOwn } from './json.ts';

/** One term of a selector. `a=1` is `a in (1)`, and `a!=1` is `a notin (1)`. */
export interface Requirement {
  key: string;
  operator: 'in' | 'notin' | 'exists' | 'absent' | '<' | '>';
  values: string[];
}

const ABSENT = /^!\s*([\w./-]+)$/;
const TERM =
  /^(?<key>[\w./-]+)(?:\s*(?<sign>==?|!=|<|>)\s*(?<value>[\w.-]*)|\s+(?<set>in|notin)\s*\((?<values>[^()]*)\))?$/;

/** Splits at each comma that is not within parentheses. */
export const splitTerms = (selector: string): string[] => selector.split(/,(?![^(]*\))/);

/** Undefined if it is no term that we can read. */
export function parseTerm(term: string): Requirement | undefined {
  const absent = ABSENT.exec(term.trim())?.[1];
  if (absent) return { key: absent, operator: 'absent', values: [] };
  const { key, sign, value = '', set, values = '' } = TERM.exec(term.trim())?.groups ?? {};
  if (!key) return undefined;
  if (set === 'in' || set === 'notin')
    return { key, operator: set, values: values.split(',').map((one) => one.trim()) };
  if (sign === '<' || sign === '>') return { key, operator: sign, values: [value] };
  if (sign) return { key, operator: sign === '!=' ? 'notin' : 'in', values: [value] };
  return { key, operator: 'exists', values: [] };
}

/** Has undefined for a term that only the server can judge. */
export const parseLabelSelector = (selector: string | undefined): (Requirement | undefined)[] =>
  selector === undefined ? [] : splitTerms(selector).map(parseTerm);

/** `value` is undefined for a label that is absent. One that is no string, as a manifest may have it, equals nothing. */
export function allows({ operator, values }: Requirement, value: unknown): boolean {
  switch (operator) {
    case 'exists':
      return value !== undefined;
    case 'absent':
      return value === undefined;
    case 'in':
      return values.some((one) => one === value);
    case 'notin':
      return values.every((one) => one !== value);
    case '<':
      return Number(value) < Number(values[0]);
    case '>':
      return Number(value) > Number(values[0]);
  }
}

export const isMetBy = (requirement: Requirement, labels: Record<string, unknown> | undefined): boolean =>
  allows(requirement, getOwn(labels, requirement.key));
