// Whether one object could be in two selections. A term that is not understood rules nothing out.
import { allows, parseLabelSelector, type Requirement } from '../../util/label-selector.ts';
import type { Scope } from './cache/kind-client.ts';

function fieldRequirements({ namespace, fieldSelector = '' }: Scope): Requirement[] {
  // A value stays escaped, as it is only compared with others that are.
  const terms = fieldSelector.matchAll(/(?:^|,)([\w./-]+)(!=|==?)((?:\\.|[^\\,])*)/g);
  const requirements = Array.from(terms, ([, key = '', sign, value = '']): Requirement => ({
    key,
    operator: sign === '!=' ? 'notin' : 'in',
    values: [value],
  }));
  if (namespace) requirements.push({ key: 'metadata.namespace', operator: 'in', values: [namespace] });
  return requirements;
}

const labelRequirements = ({ labelSelector }: Scope) =>
  parseLabelSelector(labelSelector).filter((requirement) => requirement !== undefined);

/** Of one key. Any value behaves as one that is named, as a number next to that, or as one that nobody names. */
function allowSomeValue(requirements: Requirement[]): boolean {
  const named = requirements.flatMap(({ values }) => values);
  const neighbours = named.flatMap((value) => [String(Number(value) - 1), String(Number(value) + 1)]);
  const unnamed = `${named.join('')}-other`;
  return [undefined, unnamed, ...named, ...neighbours].some((value) => requirements.every((one) => allows(one, value)));
}

const canAllHold = (requirements: Requirement[]) =>
  [...Map.groupBy(requirements, ({ key }) => key).values()].every(allowSomeValue);

export const mayOverlap = (one: Scope, other: Scope): boolean =>
  canAllHold([one, other].flatMap(labelRequirements)) && canAllHold([one, other].flatMap(fieldRequirements));
