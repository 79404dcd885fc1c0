// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore Zod is optional. A comment of this form reaches the declarations, which then compile without it. */
import type { z } from 'zod';
import { ConfigError } from '../../util/errors.ts';
import { asList, dig, stringifyJson } from '../../util/json.ts';
import { embed } from './embed.ts';
import { QUANTITY_PATTERN } from './embed-schema.ts';
import { mark } from './schema/marks.ts';
import { loadZod } from './zod.ts';

/** A condition, as Kubernetes' own kinds have them. */
export interface StatusCondition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  /** One word in CamelCase. */
  reason: string;
  message: string;
  lastTransitionTime: string;
  observedGeneration?: number | undefined;
}

function assertZod(caller: string, schema: unknown): void {
  if ((schema as Partial<z.ZodType> | undefined)?._zod === undefined)
    throw new ConfigError(
      `${caller} takes a schema of Zod 4; with another library, put x-kubernetes-* in its metadata`,
    );
}

/**
 * Once the object exists, the server refuses to change, set or unset the field.
 * @example engine: field.immutable(z.enum(['postgres', 'mysql']).default('postgres'))
 */
function immutable<Schema extends z.ZodType>(schema: Schema): Schema {
  assertZod('field.immutable', schema);
  return mark(schema, { immutable: true });
}

/**
 * A CEL rule, which the server checks and Zod does not.
 * @example replicas: field.rule(z.int32(), 'self % 2 == 1', 'must be odd')
 */
function rule<Schema extends z.ZodType>(schema: Schema, rule: string, message?: string): Schema {
  assertZod('field.rule', schema);
  if (typeof rule !== 'string' || !rule.trim()) throw new ConfigError('field.rule needs a CEL expression');
  if (message !== undefined && !/^.*\S.*$/.test(message))
    throw new ConfigError(`field.rule: the message of "${rule}" must be one line of text`);
  return mark(schema, { rules: [{ rule, ...(message !== undefined && { message }) }] });
}

/**
 * A list whose items are told apart by these fields. No two may have the same, and an apply merges item by item.
 * @example users: field.keyedList(z.array(User).max(20), 'name')
 */
function keyedList<Schema extends z.ZodType<readonly object[] | null | undefined>>(
  list: Schema,
  ...keys: [
    key: keyof NonNullable<z.output<Schema>>[number] & string,
    ...more: (keyof NonNullable<z.output<Schema>>[number] & string)[],
  ]
): Schema {
  assertZod('field.keyedList', list);
  if (!keys.length) throw new ConfigError('field.keyedList needs the name of at least one key');
  function hasUniqueKeys(items: unknown): boolean {
    const identities = asList(items).map((item) => stringifyJson(keys.map((key) => dig(item, key))));
    return new Set(identities).size === identities.length;
  }
  const error = `Two items have the same ${keys.join(' and ')}`;
  return mark(list.refine(hasUniqueKeys, { error, params: { isInCrd: true } }), { listKeys: keys });
}

/**
 * The usual list of conditions, as `context.setStatus` fills them in and a wait reads them.
 * @example status: z.object({ conditions: field.conditions().optional() })
 */
function conditions(): z.ZodArray<z.ZodType<StatusCondition, StatusCondition>> {
  const { array, enum: oneOf, int, iso, object, string } = loadZod('field.conditions');
  const time = mark(iso.datetime({ offset: true }), { verbatim: { type: 'string', format: 'date-time' } });
  const word = string().regex(/^[A-Za-z]([\w,:]*\w)?$/);
  const condition = object({
    type: string().min(1).max(316).describe('What the condition is about, such as Ready.'),
    status: oneOf(['True', 'False', 'Unknown']).describe('Whether it holds.'),
    reason: word.max(1024).describe('Why, as one word in CamelCase.'),
    message: string().max(32768).describe('Why, for people. It may be empty.'),
    lastTransitionTime: time.describe('When the status last changed.'),
    observedGeneration: int().min(0).optional().describe('The metadata.generation that it was set for.'),
  });
  return keyedList(array(condition), 'type').describe('The latest observations of the state of the object.');
}

/**
 * An amount as Kubernetes writes it: `'500m'`, `'2Gi'`, or a whole number.
 * @example storage: field.quantity().default('1Gi')
 */
function quantity(): z.ZodType<string | number, string | number> {
  const { int, string, union } = loadZod('field.quantity');
  return union([int(), string().regex(new RegExp(QUANTITY_PATTERN))]);
}

/** What a CRD can say and Zod cannot. It needs Zod 4. */
export const field = { immutable, rule, keyedList, conditions, quantity, embed };
