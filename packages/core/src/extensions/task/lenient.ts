import { childNode, nodeFor, rootNode, type SchemaNode } from '../../spec.ts';
import { isList, isObject, setOwn, type JsonObject } from '../../util/json.ts';
import { hideMistypedKeys } from '../../util/secret-keys.ts';
import { describeTarget, didYouMean, formatPath, type FieldPath } from '../../util/text.ts';
import type { TaskObject } from './task-objects.ts';

/** For a task whose `validate` says that an unknown field is no reason to fail. The server would not store it either. */
export function dropUnknownFields({ object, kind, target, warn }: TaskObject): JsonObject {
  function keepKnown(given: SchemaNode | undefined, value: unknown, path: FieldPath): unknown {
    if (!given) return value;
    const node = nodeFor(kind.schema, given, value);
    if (isList(value)) return value.map((item, index) => keepKnown(node.items, item, [...path, index]));
    if (!isObject(value) || value instanceof Date) return value;
    const kept: JsonObject = {};
    for (const [field, inner] of Object.entries(value)) {
      const child = childNode(node, field);
      // A field such as `$patch` is for the merge.
      if (child || !node.properties || node.open || field.startsWith('$')) {
        setOwn(kept, field, keepKnown(child, inner, [...path, field]));
        continue;
      }
      const shown = formatPath(hideMistypedKeys(kind, [...path, field]));
      const meant = didYouMean(field, Object.keys(node.properties));
      warn(`${describeTarget(target)}: ${shown} is left out: unknown field${meant}`);
    }
    return kept;
  }
  return keepKnown(rootNode(kind.schema), object, []) as JsonObject;
}
