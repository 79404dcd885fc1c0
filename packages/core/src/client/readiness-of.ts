import { judgeAlone } from '../readiness/no-status.ts';
import type { ObjectReadiness } from '../readiness/types.ts';
import { toWire } from '../schema/casing.ts';
import type { Kind } from '../schema/kind.ts';
import { assertDescriptor } from '../util/descriptor.ts';
import { ConfigError } from '../util/errors.ts';
import { dig, isObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';

/**
 * Judges a stored object by the rules of a wait, with no request. Where `api.readiness` would ask the server, it is pending.
 * @example const { state, reason } = readinessOf(Deployment, cache.get({ name: 'web' }));
 */
export function readinessOf(kind: Kind, object: object): ObjectReadiness {
  assertDescriptor(kind);
  if (!isObject(dig(object, 'metadata')))
    throw new ConfigError('readinessOf takes a kind, and an object that was read from the server');
  const isWire = kind.casing === 'wire' || dig(object, 'metadata', 'resourceVersion');
  const { state, reason } = judgeAlone(kind, (isWire ? object : toWire(kind, object)) as WireObject);
  return { state, reason: state === 'ready' ? undefined : reason };
}
