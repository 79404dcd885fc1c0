// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore Zod is optional. A comment of this form reaches the declarations, which then compile without it. */
import type { z } from 'zod';
import type { Kind } from '../../index.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { ConfigError } from '../../util/errors.ts';
import { findDefinition } from './embed-name.ts';
import { createParser, report } from './embed-parser.ts';
import { toStructuralSchema } from './embed-schema.ts';
import type { CrdSchema } from './schema/crd-schema.ts';
import { mark } from './schema/marks.ts';
import { loadZod } from './zod.ts';

/** The packages of earlier releases, and discovered kinds, do not list their types. */
type TypesByName<Named> = unknown extends Named ? Record<string, Record<string, unknown>> : Named;

/**
 * A type from a kind's package, which the server then checks and merges as it does in that kind.
 * @example resources: field.embed(Pod, 'ResourceRequirements').optional()
 */
export function embed<Named, Name extends keyof TypesByName<Named> & string>(
  kind: Pick<Kind, 'kind' | 'format' | 'casing' | 'schema'> & { readonly '~types'?: { named: Named } },
  name: Name,
): z.ZodType<TypesByName<Named>[Name], TypesByName<Named>[Name]>;
export function embed(kind: Pick<Kind, 'kind' | 'format' | 'casing' | 'schema'>, name: string): z.ZodType {
  assertDescriptor(kind);
  if (kind.casing === 'snake')
    throw new ConfigError(
      `field.embed: this ${kind.kind} is in snake_case, and a CRD has the names of the wire; import it without "/snake"`,
    );
  if (typeof name !== 'string' || !name)
    throw new ConfigError(`field.embed needs the name of one of the types of ${kind.kind}`);
  const schema = toStructuralSchema(kind, findDefinition(kind, name));

  const zod = loadZod('field.embed');
  // A pod's template has over a thousand fields, and most programs never parse one.
  let parser: z.ZodType | undefined;
  const embedded = zod.unknown().check((payload) => {
    const result = (parser ??= createParser(zod, schema)).safeParse(payload.value);
    report(payload, result);
    if (result.success) payload.value = result.data;
  });
  return mark(embedded, { verbatim: schema as CrdSchema });
}
