import { foldStringData } from '../api/secrets.ts';
import { isHashable, withHashedName } from '../apply/hash.ts';
import { plainCopy } from '../manifest/nested.ts';
import { readTarget } from '../manifest/objects.ts';
import { CallSite, sourcePositions } from '../manifest/positions.ts';
import { splitApiVersion } from '../schema/kind.ts';
import { isSecret } from '../schema/secret-keys.ts';
import { APPEND_HASH, readAnnotation } from '../util/annotations.ts';
import { ValidationError } from '../util/errors.ts';
import { isObject } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';

const SNAKE_FIELDS = ['string_data', 'binary_data'];
const HASH_SUFFIX = /-[a-z\d]{10}$/;

/**
 * A copy of a ConfigMap or Secret under the name that `kubectl create --append-hash` gives it. The pods that use the
 * new `metadata.name` roll when the content changes.
 * @example const settings = hashed(define(ConfigMap, { metadata: { name: 'web' }, data }));
 */
export function hashed<Settings extends { kind?: 'ConfigMap' | 'Secret'; metadata?: { name?: string } }>(
  object: Settings,
): Settings & { metadata: { name: string } } {
  const target = readTarget(object);
  const refusal = (path: string, message: string) => new ValidationError(target, [{ path, message }]);
  const kind = { group: splitApiVersion(target.apiVersion ?? 'v1').group, kind: target.kind };
  if (!isObject(object) || !isHashable(kind))
    throw refusal('kind', 'hashed takes only a ConfigMap or a Secret, as define gives it');
  const { name } = target;
  if (!name) throw refusal('metadata.name', 'is required, as a string');
  const snakeField = SNAKE_FIELDS.find((field) => Object.hasOwn(object, field));
  if (snakeField) throw refusal(snakeField, 'hashed takes wire names; pass the object through define first');

  const copy = plainCopy(object) as WireObject;
  const content = isSecret(kind) ? foldStringData(copy, target) : copy;
  const hashName = (base: string) => withHashedName(kind, withMetadata(content, { name: base })).metadata.name;
  const isHashedAlready = hashName(name.replace(HASH_SUFFIX, '')) === name;
  if (!isHashedAlready) copy.metadata.name = hashName(name);

  // The name is final, and a set must not add a second hash.
  const { annotations = {} } = copy.metadata;
  if (readAnnotation(copy, APPEND_HASH) !== undefined) {
    delete annotations[APPEND_HASH];
    if (!Object.keys(annotations).length) delete copy.metadata.annotations;
  }
  sourcePositions().set(copy, sourcePositions().get(object) ?? new CallSite(hashed));
  return copy as unknown as Settings & { metadata: { name: string } };
}
