import { mapChildren, splitWords, type OpenApiSchema } from '@perkind/core/spec';

/** Ours: an integer that is always a JavaScript number. */
export const SAFE_INTEGER = 'safe-integer';

/** A name's last words say what it counts. None of these comes near 2^53, as bytes, quotas and plain counts may. */
const SMALL_UNITS = /(^| )(generation|seconds|replicas|port|run as (user|group)|fs group|supplemental groups)$/;

/** In Kubernetes' own types these are Unix ids. Elsewhere they may be any 64 bits. */
const UNIX_IDS = ['uid', 'gid'];

const hasSafeBounds = ({ minimum = -Infinity, maximum = Infinity }: OpenApiSchema) =>
  minimum >= Number.MIN_SAFE_INTEGER && maximum <= Number.MAX_SAFE_INTEGER;

/** Marks the integers of a definition that cannot pass 2^53, by their bounds or by their unit. */
export function markSafeIntegers(definition: OpenApiSchema, isOwn: boolean): OpenApiSchema {
  function mark(schema: OpenApiSchema, field: string): OpenApiSchema {
    if (schema.type !== 'integer') return mapChildren(schema, (child, step) => mark(child, step ?? field));
    const isSmall = SMALL_UNITS.test(splitWords(field).join(' ')) || (isOwn && UNIX_IDS.includes(field));
    return isSmall || hasSafeBounds(schema) ? { ...schema, format: SAFE_INTEGER } : schema;
  }
  return mark(definition, '');
}
