import type { Kind } from '../schema/kind.ts';
import { childNode, nodeFor, rootNode, snakeFieldName, type SchemaNode } from '../schema/node.ts';
import type { Problem } from '../util/errors.ts';

/** A name, or what stands in brackets: an index, a map's key, or the keys of an item. */
const STEP = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]|[^.[]+/g;

/** A path as the server or the engine writes it, in snake_case, and the node that its last name was looked up in. */
function respell(kind: Kind, path: string): { path: string; parent: SchemaNode } {
  let at: SchemaNode | undefined = rootNode(kind.schema);
  let parent: SchemaNode = {};
  const respelt = path.replaceAll(STEP, (step) => {
    const isName = !step.startsWith('[');
    parent = nodeFor(kind.schema, at, isName ? {} : []);
    at = isName ? childNode(parent, step) : (parent.items ?? childNode(parent, step.replaceAll(/^\["?|"?\]$/g, '')));
    return isName ? snakeFieldName(parent, step) : step;
  });
  return { path: respelt, parent };
}

export function snakeProblem(kind: Kind, problem: Problem): Problem {
  const { path, parent } = respell(kind, problem.path);
  const hint = /(?<=^unknown field; did you mean ")[^"]+/;
  return { path, message: problem.message.replace(hint, (name) => snakeFieldName(parent, name)) };
}

/** The engine and the server put a field's path before a colon, or say that it is unknown. */
const PATH_IN_WARNING = /(?<=^|: |drops )([a-z][^\s:]*)(: .*| is an unknown field.*)/s;

export function snakeWarning(kind: Kind, warning: string): string {
  return warning.replace(PATH_IN_WARNING, (_, wirePath: string, rest: string) => {
    if (!rest.startsWith(': ')) return respell(kind, wirePath).path + rest;
    const { path, message } = snakeProblem(kind, { path: wirePath, message: rest.slice(2) });
    return `${path}: ${message}`;
  });
}
