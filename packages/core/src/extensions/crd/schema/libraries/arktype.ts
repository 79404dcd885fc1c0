import { withPattern, type JsonSchema } from '../crd-schema.ts';
import { REASONS } from '../reasons.ts';

/** What ArkType cannot put in JSON Schema. */
interface Unwritten {
  code: string;
  base?: JsonSchema;
  pattern?: string;
  flags?: string;
}

interface ArkType {
  toJsonSchema(options: { fallback: (unwritten: Unwritten) => JsonSchema }): JsonSchema;
}

const BY_CODE: Record<string, string> = {
  morph: REASONS.transform,
  predicate: REASONS.code,
  date: REASONS.date,
  arrayPrefix: REASONS.tuple,
  arrayPostfix: REASONS.tuple,
  indexKey: REASONS.keys,
};

function fallback({ code, base = {}, pattern, flags = '' }: Unwritten): JsonSchema {
  if (pattern !== undefined) return withPattern(base, { source: pattern, flags });
  const reason =
    BY_CODE[code] ?? `JSON has no such value (ArkType's "${code}"); use a type of JSON, or an optional key`;
  return { ...base, 'x-perkind-refused': reason };
}

/** Through its Standard JSON Schema, ArkType would leave out morphs with no word. */
export const readArkType = (schema: object): JsonSchema => (schema as ArkType).toJsonSchema({ fallback });
