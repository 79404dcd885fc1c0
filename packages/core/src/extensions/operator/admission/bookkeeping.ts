import { SERVER_METADATA } from '../../../util/content.ts';
import { asList, asObject, omit, sameJson, type JsonObject } from '../../../util/json.ts';

const NOT_CONTENT = [...SERVER_METADATA, 'finalizers'];

/**
 * Whether an update changes nothing, as a storage migration's does, or only takes finalizers off an object that is being
 * deleted. These must pass even if the object breaks a rule that came after it.
 */
export function isBookkeeping(object: JsonObject, old: JsonObject): boolean {
  const [after, before] = [asObject(object.metadata), asObject(old.metadata)];
  const keepsFinalizers = before.deletionTimestamp
    ? asList(after.finalizers).every((one) => asList(before.finalizers).includes(one))
    : sameJson(after.finalizers, before.finalizers);
  return (
    keepsFinalizers &&
    sameJson(omit(after, NOT_CONTENT), omit(before, NOT_CONTENT)) &&
    sameJson(omit(object, ['metadata']), omit(old, ['metadata']))
  );
}
