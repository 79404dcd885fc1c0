import type { Kind } from '../schema/kind.ts';
import { childNode, nodeFor, rootNode, snakeFieldName, type SchemaNode } from '../schema/node.ts';
import { sourceOf, toProblem } from '../schema/unknown-fields.ts';
import type { Problem } from '../util/errors.ts';

/** A name, or what stands in brackets: an index, a map's key, or the keys of an item. */
const STEP = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]|[^.[]+/g;

/** For a path that came as text, as the server's do. */
function snakePath(kind: Kind, path: string): string {
  let at: SchemaNode | undefined = rootNode(kind.schema);
  return path.replaceAll(STEP, (step) => {
    const isName = !step.startsWith('[');
    const parent = nodeFor(kind.schema, at, isName ? {} : []);
    at = isName ? childNode(parent, step) : (parent.items ?? childNode(parent, step.replaceAll(/^\["?|"?\]$/g, '')));
    return isName ? snakeFieldName(parent, step) : step;
  });
}

/** `kind` has its schema. */
export function snakeProblem(kind: Kind, problem: Problem): Problem {
  const source = sourceOf(problem);
  if (source) return toProblem({ ...kind, casing: 'snake' }, source);
  return { path: snakePath(kind, problem.path), message: problem.message };
}
