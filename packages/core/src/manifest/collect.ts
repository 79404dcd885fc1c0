import { ManifestError, ValidationError } from '../util/errors.ts';
import { asText, type JsonObject } from '../util/json.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { FieldPath } from '../util/text.ts';
import { flattenObjects, plainCopy } from './nested.ts';
import { extractObjects, readTarget } from './objects.ts';
import { sourcePositions, type SourcePosition } from './positions.ts';

function copyAt(object: JsonObject, position: SourcePosition, file: string): JsonObject {
  try {
    return plainCopy(object);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    throw new ManifestError(position.file ?? file, position.lineAt([]), error.message);
  }
}

/**
 * The objects in the nested lists that a module gave, as plain copies. `sourceLocation` knows the line of each that was
 * defined or read from a manifest, and names `file` for the others.
 */
export function collectObjects(nested: unknown, file: string): KubernetesObject[] {
  const refusal = (cause: string) => new ManifestError(file, undefined, cause);
  const inModule: SourcePosition = { file, lineAt: () => undefined };
  return flattenObjects(nested, 'default', refusal).flatMap(({ object, place }) => {
    if (Object.hasOwn(object, 'schema') && Object.hasOwn(object, 'casing') && !Object.hasOwn(object, 'metadata'))
      throw refusal(`${place} is a kind, and no object; write define(${asText(object.kind)}, { ... })`);
    if (!asText(object.kind)) {
      const { name } = readTarget(object);
      throw refusal(`${place}${name ? `, named ${name},` : ''} has no "kind"; write define(Kind, { ... })`);
    }
    const position = sourcePositions().get(object) ?? inModule;
    const copy = copyAt(object, position, file);
    const objects = extractObjects([{ value: copy, lineAt: (path: FieldPath) => position.lineAt(path) }], file);
    if (objects[0] === copy) sourcePositions().set(copy, position);
    return objects;
  });
}
