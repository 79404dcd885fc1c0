// The spec in the Kubernetes repository has no enums and no defaults, and has every alpha and beta API switched on.
import { getOwn, mapValues } from '@perkind/core/json';
import type { CatalogKind, Definitions, OpenApiSchema } from '@perkind/core/spec';
import { stageOf } from '../stability.ts';
import { minorNumber } from './versions.ts';

export interface CompletedSchema extends OpenApiSchema {
  /** The enum of another version. An editor offers these values, and no other is refused. */
  knownValues?: unknown[];
}

/** A server adds this to the description of each enum. */
const VALUES_PROSE = /\n+Possible enum values:[^]*/;

function complete(schema: OpenApiSchema, known: OpenApiSchema | undefined, isNewlyRequired = false): CompletedSchema {
  if (!known || known.type !== schema.type || known.$ref !== schema.$ref) return schema;
  const { properties, items, additionalProperties: values, required } = schema;
  const completed: CompletedSchema = { ...schema };
  // A default here is only our guess at the zero value of a required field.
  if (known.default !== undefined || !isNewlyRequired) completed.default = known.default;
  if (known.enum && !schema.enum) {
    completed.knownValues = known.enum;
    completed.description = (schema.description ?? '') + (VALUES_PROSE.exec(known.description ?? '')?.[0] ?? '');
  }
  if (properties)
    completed.properties = mapValues(properties, (field, name) =>
      complete(field, getOwn(known.properties, name), required?.includes(name) && !known.required?.includes(name)),
    );
  if (items) completed.items = complete(items, known.items);
  if (typeof values === 'object' && typeof known.additionalProperties === 'object')
    completed.additionalProperties = complete(values, known.additionalProperties);
  return completed;
}

/** Adds what a server's own spec, of a nearby version, says of the same fields. */
export const completeFrom = (definitions: Definitions, known: Definitions): Definitions =>
  mapValues(definitions, (schema, name) => complete(schema, getOwn(known, name)));

/** New beta APIs are off since 1.24. The last of the older ones went in 1.27, but for those of flow control. */
const FIRST_WITHOUT_BETAS = 27;

/** Whether a server of this version serves a kind of its spec only when told to. */
export function isOffByDefault({ group, version }: CatalogKind, kubernetes: string): boolean {
  if (stageOf(version) !== 'beta') return stageOf(version) === 'alpha';
  return minorNumber(kubernetes) >= FIRST_WITHOUT_BETAS && group !== 'flowcontrol.apiserver.k8s.io';
}
