// The server refuses a CRD if a rule could cost too much on the largest object. This follows its estimate for loops and
// for scans of strings, and leaves out the rest. So it is never above the server's, and refuses nothing that works.
import { celName } from './cel.ts';
import { mapValueSchema, type CrdSchema, type Place } from './crd-schema.ts';

const MAX_REQUEST_BYTES = 3 * 1024 * 1024;
const COST_OF_A_TURN = 4;
const LOOPS = new Set(['all', 'exists', 'exists_one', 'existsOne', 'filter', 'map']);
const SCANS = new Set(['contains', 'indexOf', 'lastIndexOf', 'lowerAscii', 'upperAscii', 'replace', 'split', 'trim']);
const SEARCHES = new Set(['matches', 'find', 'findAll']);

/** A string, a call such as `self.users.all(user`, or a bracket. */
const TOKEN =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.])(?<path>\w+(?:\.\w+)*)\.(?<method>\w+)\(\s*(?<first>\w+(?=\s*,)|'[^'\\]*'|"[^"\\]*")?|[()]/g;

export interface Value {
  schema: CrdSchema;
  path: Place['path'];
}

/** A number, and the lists, maps and strings whose size went into it. */
export interface Estimate {
  amount: number;
  sized: Value[];
}

export const ONCE: Estimate = { amount: 1, sized: [] };

export const times = (a: Estimate, b: Estimate): Estimate => ({
  amount: a.amount * b.amount,
  sized: [...a.sized, ...b.sized],
});

export const boundOf = ({ maxItems, maxProperties, maxLength }: CrdSchema): number | undefined =>
  maxItems ?? maxProperties ?? maxLength;

function fewestBytes({ type, format, properties = {}, required = [] }: CrdSchema): number {
  if (type === 'string') return format ? 21 : 2;
  if (type === 'boolean') return 4;
  if (type !== 'object' && type !== 'array') return 1;
  const fields = Object.entries(properties).filter(([name, field]) => required.includes(name) && !('default' in field));
  return fields.reduce((sum, [name, field]) => sum + name.length + 4 + fewestBytes(field), 2);
}

/** How many such values one request can hold. */
export const mostInRequest = (schema: CrdSchema, overhead = 1): number =>
  Math.floor((MAX_REQUEST_BYTES - 2) / (fewestBytes(schema) + overhead));

function sizeOf(value: Value): Estimate {
  const { schema } = value;
  const bound = boundOf(schema);
  const values = mapValueSchema(schema);
  if (schema.items) return { amount: bound ?? mostInRequest(schema.items), sized: [value] };
  if (values) return { amount: bound ?? mostInRequest(values, 7), sized: [value] };
  const isTime = ['date', 'date-time', 'duration'].includes(schema.format ?? '');
  if (schema.type !== 'string' || schema.enum || isTime) return ONCE;
  return { amount: bound ?? MAX_REQUEST_BYTES - 2, sized: [value] };
}

const scanOf = (value: Value, passes = 1): Estimate => times(sizeOf(value), { amount: passes / 10, sized: [] });

function resolve(path: string, variables: Map<string, Value>): Value | undefined {
  const [variable = '', ...steps] = path.split('.');
  return steps.reduce((value: Value | undefined, step) => {
    const [name, schema] =
      Object.entries(value?.schema.properties ?? {}).find(([name]) => celName(name) === step) ?? [];
    return value && schema && { schema, path: [...value.path, name] };
  }, variables.get(variable));
}

/** The cost of the dearest step of a rule, for one value of `self`. */
export function leastCost(rule: string, self: Value): Estimate {
  if (rule === 'self == oldSelf') return scanOf(self);
  const variables = new Map([
    ['self', self],
    ['oldSelf', self],
  ]);
  /** For each bracket that is open, how often its content runs. */
  const runs: Estimate[] = [];
  const costs = [ONCE];
  for (const { 0: token, groups = {} } of rule.matchAll(TOKEN)) {
    const here = runs.at(-1) ?? ONCE;
    const { path, method = '', first = '' } = groups;
    if (token === ')') runs.pop();
    if (token !== '(' && path === undefined) continue;
    const target = resolve(path ?? '', variables);
    const isLoop = target && LOOPS.has(method);
    runs.push(isLoop ? times(here, sizeOf(target)) : here);
    if (isLoop) {
      costs.push(times(times(here, sizeOf(target)), { amount: COST_OF_A_TURN, sized: [] }));
      const { items } = target.schema;
      if (items) variables.set(first, { schema: items, path: [...target.path, undefined] });
      else variables.delete(first);
    } else if (target?.schema.type === 'string' && (SCANS.has(method) || SEARCHES.has(method))) {
      const passes = SEARCHES.has(method) ? Math.max(1, Math.ceil((first.length - 2) / 4)) : 1;
      costs.push(times(here, scanOf(target, passes)));
    }
  }
  return costs.reduce((dearest, cost) => (cost.amount > dearest.amount ? cost : dearest));
}
