// The Ready condition of an owner, from the states of its children.
import type { ObjectReadiness } from '../../index.ts';
import type { ReadyCondition } from './control-types.ts';

export interface JudgedChild extends ObjectReadiness {
  /** Such as `Deployment web`. */
  label: string;
}

const MAX_NAMED = 5;
const MAX_REASON_LENGTH = 300;

const shortened = (text = '') =>
  text.length > MAX_REASON_LENGTH ? `${text.slice(0, MAX_REASON_LENGTH).toWellFormed()}…` : text;

const describe = ({ label, state, reason }: JudgedChild) =>
  `${label} ${state === 'failed' ? 'has failed' : 'is not ready'}: ${shortened(reason)}`;

/** The same states give the same message, in whatever order the children were ensured. */
export function summarize(children: JudgedChild[]): ReadyCondition {
  const sorted = children.toSorted((a, b) => (a.label < b.label ? -1 : Number(a.label > b.label)));
  const { failed = [], pending = [] } = Object.groupBy(sorted, ({ state }) => state);
  const unready = [...failed, ...pending];
  if (!unready.length) return { type: 'Ready', status: 'True', reason: 'ChildrenReady', message: '' };
  const parts = unready.slice(0, MAX_NAMED).map(describe);
  if (unready.length > MAX_NAMED) parts.push(`and ${unready.length - MAX_NAMED} more`);
  const reason = failed.length ? 'ChildFailed' : 'ChildNotReady';
  return { type: 'Ready', status: 'False', reason, message: parts.join('; ') };
}
