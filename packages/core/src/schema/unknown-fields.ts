import type { Problem } from '../util/errors.ts';
import { isList, isObject, type JsonObject } from '../util/json.ts';
import { formatPath, nearest, type FieldPath } from '../util/text.ts';
import { pathToKindCasing } from './casing.ts';
import type { Casing, Kind } from './kind.ts';
import { childNode, nodeFor, rootNode, snakeFieldName, type SchemaNode } from './node.ts';
import { hideMistypedKeys } from '../util/secret-keys.ts';

/** A problem whose path is still in wire names. */
export interface FieldProblem {
  path: FieldPath;
  message: string;
  /** The field that an unknown one was probably meant to be. */
  meant?: Record<Casing, string> | undefined;
  /** The server drops this field without a word, however strict it is asked to be. */
  tolerated?: boolean;
}

/** Kept beside each problem, whose own fields are public. */
const sources = new WeakMap<Problem, FieldProblem>();

/** In the kind's casing. */
export function toProblem(kind: Kind, source: FieldProblem): Problem {
  const { path, message, meant } = source;
  const problem = {
    path: formatPath(hideMistypedKeys(kind, pathToKindCasing(kind, path))),
    message: meant ? `${message}; did you mean "${meant[kind.casing]}"?` : message,
  };
  sources.set(problem, source);
  return problem;
}

/** What `toProblem` made a problem from, so that it can be made again in another casing. */
export const sourceOf = (problem: Problem): FieldProblem | undefined => sources.get(problem);

/** The fields of a wire object that the schema does not declare, each with the name that was probably meant. */
export function unknownFields(kind: Kind, object: JsonObject): FieldProblem[] {
  const found: FieldProblem[] = [];
  const path: (string | number)[] = [];

  function visit(given: SchemaNode | undefined, value: unknown, inUnion: boolean) {
    if (!given || typeof value !== 'object') return;
    const node = nodeFor(kind.schema, given, value);
    // Go decodes a union, such as the `items` in a CRD's schema, with code that never reports unknown fields.
    const tolerated = inUnion || given.union !== undefined;
    for (const [step, inner] of isList(value) ? value.entries() : isObject(value) ? Object.entries(value) : []) {
      const child = typeof step === 'number' ? node.items : childNode(node, step);
      path.push(step);
      if (!child && typeof step === 'string' && node.properties && !node.open) {
        const wire = nearest(step, Object.keys(node.properties));
        const meant = wire === undefined ? undefined : { wire, snake: snakeFieldName(node, wire) };
        found.push({ path: [...path], message: 'unknown field', meant, tolerated });
      }
      visit(child, inner, tolerated);
      path.pop();
    }
  }

  visit(rootNode(kind.schema), object, false);
  return found;
}
