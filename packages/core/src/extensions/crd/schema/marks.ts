import type { CelRule, CrdSchema } from './crd-schema.ts';

/** What `field` adds to a Zod schema. */
export interface Marks {
  rules?: CelRule[];
  immutable?: true;
  listKeys?: string[];
  /** The CRD gets this in place of what the Zod schema says. Only descriptions, defaults and rules are added to it. */
  verbatim?: CrdSchema;
  /** How many of the schema's checks `verbatim` stands for. Set by `mark`. */
  checksInVerbatim?: number;
}

interface Markable {
  _zod: { def: { checks?: unknown[] } };
  clone(def: never, params: { parent: true }): unknown;
}

export const marksOf = (schema: Pick<Markable, '_zod'>): Marks =>
  (schema._zod.def as { perkind?: Marks }).perkind ?? {};

/**
 * A copy of the schema with more marks. They are kept in its definition, which Zod copies in every method. Metadata
 * would be lost by `.extend()`, and a check would make `.partial()` throw.
 */
export function mark<Schema extends Markable>(schema: Schema, marks: Marks): Schema {
  const earlier = marksOf(schema);
  const rules = [...(earlier.rules ?? []), ...(marks.rules ?? [])];
  const counted = marks.verbatim && { checksInVerbatim: schema._zod.def.checks?.length ?? 0 };
  // Some members are getters that must not run yet, such as the shape of a recursive object.
  const members = Object.getOwnPropertyDescriptors(schema._zod.def);
  const perkind = {
    value: { ...earlier, ...marks, ...counted, rules },
    enumerable: true,
    configurable: true,
    writable: true,
  };
  return schema.clone(Object.defineProperties({}, { ...members, perkind }) as never, { parent: true }) as Schema;
}
