import { createPatch, type Operation } from 'rfc6902';
import type { Kind } from '../../../index.ts';
import { ValidationError } from '../../../util/errors.ts';
import { asText, dig, isList, sameJson, type JsonObject } from '../../../util/json.ts';
import { toPlain } from '../../../util/plain.ts';
import { formatPath } from '../../../util/text.ts';
import { inKindCasing, inWireNames } from './casing.ts';

function plainCopy(kind: Kind, object: JsonObject): JsonObject {
  const { plain, problems } = toPlain(object);
  if (!problems.length) return plain;
  throw new ValidationError(
    { kind: kind.kind, name: asText(dig(object, 'metadata', 'name')) },
    problems.map(({ path, message }) => ({ path: formatPath(path), message })),
  );
}

/** The fields that `Unvalidated` promises, and this object lacks. */
function missingParts({ schema }: Kind, object: JsonObject): string[] {
  const hasSpec = schema.definitions[schema.root]?.properties?.spec !== undefined;
  return (hasSpec ? ['metadata', 'spec'] : ['metadata']).filter((name) => object[name] === undefined);
}

/** The copy that `mutate` changes. */
export function draftOf(kind: Kind, object: JsonObject): JsonObject {
  const draft = kind.casing === 'snake' ? inKindCasing(kind, object) : plainCopy(kind, object);
  for (const name of missingParts(kind, object)) draft[name] = {};
  return draft;
}

/** The JSON patch from an object to its changed draft. */
export function patchFor(kind: Kind, object: JsonObject, draft: JsonObject): Operation[] {
  const changed = inWireNames(kind, plainCopy(kind, draft));
  for (const name of missingParts(kind, object)) if (sameJson(changed[name], {})) delete changed[name];
  // Both sides are renamed alike, so that a free-form key which looks like a snake name is no change.
  return createPatch(inWireNames(kind, object), changed, (before, after, pointer) => {
    if (sameJson(before, after)) return [];
    // The library would search for the shortest edit, which takes minutes in a long list.
    return isList(after) ? [{ op: 'replace', path: pointer.toString(), value: after }] : undefined;
  });
}
