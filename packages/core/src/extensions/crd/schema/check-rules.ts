// Faults in rules that the server would find only when the CRD is installed.
import { hasCelType } from './cel.ts';
import { describePath, inside, mapSubschemas, refuse, rulesOf, type CrdSchema, type Place } from './crd-schema.ts';
import { boundOf, leastCost, mostInRequest, times, type Estimate, type Value } from './rule-cost.ts';

const COST_LIMIT = 10_000_000;

const readsOldValue = (rule: string) => /\boldSelf\b/.test(rule.replaceAll(/(["'])(?:\\.|.)*?\1/g, ''));

/** How many values of this schema an object can have, within these lists and maps. */
function countOf(schema: CrdSchema, within: Value[]): Estimate {
  const product = within.reduce((count, container) => count * (boundOf(container.schema) ?? Infinity), 1);
  return { amount: Number.isFinite(product) ? product : mostInRequest(schema), sized: within };
}

function refuseCost(rule: string, { sized }: Estimate, place: Place): never {
  const unbounded = sized.filter(({ schema }) => boundOf(schema) === undefined);
  const paths = new Set((unbounded.length ? unbounded : sized).map(({ path }) => describePath(path)));
  const remedy = `${unbounded.length ? 'limit' : 'lower the limit on'} the size of ${[...paths].join(' and ')}`;
  const how = 'with .max(), or .meta({ maxProperties }) for a map';
  refuse(place, `the rule "${rule}" could cost more than the server allows; ${remedy}, ${how}`);
}

export function checkRules(schema: CrdSchema, place: Place, within: Value[] = []): CrdSchema {
  const self = { schema, path: place.path };
  const unkeyed = within.find((one) => one.schema.items && one.schema['x-kubernetes-list-type'] !== 'map');
  for (const { rule } of rulesOf(schema)) {
    if (!hasCelType(schema)) refuse(place, `the rule "${rule}" cannot read values of no type; give the field a type`);
    if (unkeyed && readsOldValue(rule)) {
      const list = describePath(unkeyed.path);
      const remedy = 'use field.keyedList(), or put the rule or field.immutable() on the whole list';
      refuse(place, `the server cannot tell which old item of ${list} to compare it with; ${remedy}`);
    }
    const cost = times(countOf(schema, within), leastCost(rule, self));
    if (cost.amount > COST_LIMIT) refuseCost(rule, cost, place);
  }
  return mapSubschemas(schema, (child, name) =>
    checkRules(child, inside(place, name), name === undefined ? [...within, self] : within),
  );
}
