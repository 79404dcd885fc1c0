import { pathToKindCasing, toWire } from '../schema/casing.ts';
import type { Kind } from '../schema/kind.ts';
import { toProblem } from '../schema/unknown-fields.ts';
import { validateWire, type ValidateOptions } from '../schema/validate.ts';
import { ValidationError, type Problem } from '../util/errors.ts';
import type { JsonObject } from '../util/json.ts';
import { sourceLocation } from './objects.ts';

/** As `validate`, for an object that was read from a file: each problem has its file and line. */
export async function validateManifest(
  kind: Kind,
  object: JsonObject,
  { strict }: ValidateOptions = {},
): Promise<(Problem & { location: string | undefined })[]> {
  try {
    const problems = await validateWire(kind, kind.casing === 'snake' ? toWire(kind, object) : object, strict);
    return problems.map((problem) => ({
      location: sourceLocation(object, pathToKindCasing(kind, problem.path)),
      ...toProblem(kind, problem),
    }));
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return error.problems.map((problem) => ({ location: sourceLocation(object), ...problem }));
  }
}
