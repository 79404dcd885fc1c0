import { isList, isObject, omit } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';

const MIB = 2 ** 20;
const LARGE_OBJECT = MIB / 16;
/** Large objects stop being kept sooner, so that a few of them cannot crowd out the ordinary ones. */
const MAX_BYTES = { large: 16 * MIB, ordinary: 96 * MIB };

/** About how long a value is as JSON. */
export function jsonSize(value: unknown): number {
  if (typeof value === 'string') return value.length + 3;
  let size = 4;
  if (isList(value)) for (const item of value) size += jsonSize(item);
  else if (isObject(value)) for (const key of Object.keys(value)) size += key.length + jsonSize(value[key]);
  return size;
}

const metadataOnly = ({ apiVersion, kind, metadata }: WireObject): WireObject => ({
  apiVersion,
  kind,
  metadata: omit(metadata, ['annotations', 'managedFields']),
});

/** Bounds the memory of whatever remembers each object of a collection. */
export class ObjectBudget {
  #used = 0;

  /** What to keep of an object: all of it while there is room, and else its metadata. */
  take(object: WireObject): { kept: WireObject; bytes: number } {
    const bytes = jsonSize(object);
    if (this.#used + bytes > MAX_BYTES[bytes > LARGE_OBJECT ? 'large' : 'ordinary'])
      return { kept: metadataOnly(object), bytes: 0 };
    this.#used += bytes;
    return { kept: object, bytes };
  }

  release(bytes: number): void {
    this.#used -= bytes;
  }
}
