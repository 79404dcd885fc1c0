import { assertDescriptor } from '../util/descriptor.ts';
import { ValidationError, type Problem } from '../util/errors.ts';
import { generateProblems } from '../util/generated-keys.ts';
import { asText, dig, isObject, omit, type JsonObject } from '../util/json.ts';
import { checkOptions, FLAG } from '../util/check-options.ts';
import { toWire } from './casing.ts';
import { identityProblems } from './identity.ts';
import type { Kind } from './kind.ts';
import { toPlain } from '../util/plain.ts';
import { isSecret, mistypedDataKeys } from '../util/secret-keys.ts';
import { toProblem, unknownFields, type FieldProblem } from './unknown-fields.ts';

export interface ValidateOptions {
  /**
   * Whether an unknown field is a problem.
   * @default true
   * @example validate(Deployment, object, { strict: false })
   */
  strict?: boolean;
}

/** What is wrong with an object in wire names. */
export async function validateWire(kind: Kind, object: JsonObject, strict = true): Promise<FieldProblem[]> {
  const { schemaProblems } = await import('./json-schema.ts');
  // The server ignores a status that is written through its own endpoint.
  const checked = kind.subresources.includes('status') ? omit(object, ['status']) : object;
  return [
    ...identityProblems(kind, object),
    ...nameProblems(kind, object),
    ...(isSecret(kind) ? mistypedDataKeys(object) : []),
    ...generateProblems(kind, object),
    ...(strict ? unknownFields(kind, object).filter(({ tolerated }) => !tolerated) : []),
    ...schemaProblems(kind, { ...checked, apiVersion: kind.version, kind: kind.kind }),
  ];
}

function nameProblems(kind: Kind, object: JsonObject): FieldProblem[] {
  const isNamed = ['name', 'generateName'].some((field) => asText(dig(object, 'metadata', field)));
  return isNamed || !kind.verbs.includes('get') ? [] : [{ path: ['metadata', 'name'], message: 'is required' }];
}

/** Checks an object against its kind's schema, with no cluster. Resolves to every problem, or to none. */
export async function validate(kind: Kind, object: unknown, options: ValidateOptions = {}): Promise<Problem[]> {
  assertDescriptor(kind);
  checkOptions('validate', options, { strict: FLAG });
  if (!isObject(object)) return [{ path: '', message: 'expected an object' }];
  const { plain, problems } = toPlain(object);
  try {
    if (!problems.length)
      problems.push(
        ...(await validateWire(kind, kind.casing === 'snake' ? toWire(kind, plain) : plain, options.strict)),
      );
  } catch (error) {
    if (error instanceof ValidationError) return error.problems;
    throw error;
  }
  return problems.map((problem) => toProblem(kind, problem));
}
