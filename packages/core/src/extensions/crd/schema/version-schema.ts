import { PerkindError } from '../../../util/errors.ts';
import { errorMessage } from '../../../util/text.ts';
import type { StandardJsonSchema, VersionOptions } from '../types.ts';
import { assertSameDefaults, atAnotherTime } from './changing-defaults.ts';
import { checkRules } from './check-rules.ts';
import { inside, refuse, type CrdSchema, type JsonSchema, type Place } from './crd-schema.ts';
import { addImmutableRules } from './immutable.ts';
import { readArkType } from './libraries/arktype.ts';
import { readValibot } from './libraries/valibot.ts';
import { readZod } from './libraries/zod.ts';
import { toStructural } from './structural.ts';

function readJsonSchema(schema: StandardJsonSchema, place: Place): JsonSchema {
  const standard = (schema as Partial<StandardJsonSchema> | undefined)?.['~standard'];
  if (!standard?.jsonSchema)
    refuse(place, 'expected a Standard JSON Schema, as of Zod 4.2, ArkType, or toStandardJsonSchema() for Valibot');
  try {
    if ('_zod' in schema) return readZod(schema, place);
    if (standard.vendor === 'arktype') return readArkType(schema);
    if (standard.vendor === 'valibot') return readValibot(schema);
    return standard.jsonSchema.input({ target: 'draft-2020-12' });
  } catch (error) {
    if (error instanceof PerkindError) throw error;
    refuse(place, `${standard.vendor} cannot give its JSON Schema: ${errorMessage(error)}`, error);
  }
}

function partSchema(schema: StandardJsonSchema, place: Place): CrdSchema {
  const read = () => toStructural(readJsonSchema(schema, place), place);
  const structural = read();
  if (structural.type !== 'object' || structural.nullable) refuse(place, 'must be an object');
  return assertSameDefaults(structural, atAnotherTime(read), place);
}

function takesUndefined(schema: StandardJsonSchema): boolean {
  const { validate } = schema['~standard'] as { validate?: (value: unknown) => object };
  const result = validate?.(undefined);
  return result !== undefined && 'value' in result && !('issues' in result && result.issues);
}

/** The `openAPIV3Schema` of a version. `owner` names the kind and the version in errors. */
export function versionSchema(owner: string, { spec, status }: VersionOptions): CrdSchema {
  const place: Place = { owner, path: [] };
  const root: CrdSchema = {
    type: 'object',
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec: partSchema(spec, inside(place, 'spec')),
      ...(status && { status: partSchema(status, inside(place, 'status')) }),
    },
    ...(!takesUndefined(spec) && { required: ['spec'] }),
  };
  return checkRules(addImmutableRules(root, place), place);
}
