import type { Problem } from '../util/errors.ts';
import { isList, isObject, type JsonObject } from '../util/json.ts';
import { didYouMean, formatPath, type FieldPath } from '../util/text.ts';
import { pathToKindCasing } from './casing.ts';
import type { Kind } from './kind.ts';
import { childNode, nodeFor, rootNode, snakeFieldName, type SchemaNode } from './node.ts';
import { hideMistypedKeys } from '../util/secret-keys.ts';

/** A problem whose path is still in wire names. */
export interface FieldProblem {
  path: FieldPath;
  message: string;
  /** The server drops this field without a word, however strict it is asked to be. */
  tolerated?: boolean;
}

export const toProblem = (kind: Kind, { path, message }: FieldProblem): Problem => ({
  path: formatPath(hideMistypedKeys(kind, pathToKindCasing(kind, path))),
  message,
});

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
        const names = Object.keys(node.properties).map((name) =>
          kind.casing === 'snake' ? snakeFieldName(node, name) : name,
        );
        found.push({ path: [...path], message: `unknown field${didYouMean(step, names)}`, tolerated });
      }
      visit(child, inner, tolerated);
      path.pop();
    }
  }

  visit(rootNode(kind.schema), object, false);
  return found;
}
