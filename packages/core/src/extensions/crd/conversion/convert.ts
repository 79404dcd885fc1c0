import type { WireObject } from '../../../index.ts';
import { ValidationError } from '../../../util/errors.ts';
import { asObject, getOwn, omit, withoutUndefined, type JsonObject } from '../../../util/json.ts';

/** From a whole object to its `{ spec, status }` in another version. */
export type ConversionFunction = (object: never) => unknown;

export interface VersionToConvert {
  /** Its `openAPIV3Schema`. */
  schema: JsonObject;
  toStorage?: ConversionFunction | undefined;
  fromStorage?: ConversionFunction | undefined;
}

export interface KindToConvert {
  group: string;
  kind: string;
  storage: string;
  versions: Record<string, VersionToConvert>;
}

/** Gives a copy of an object of any version, in another. */
export function createConverter({ group, kind, storage, versions }: KindToConvert) {
  function run(object: WireObject, version: string, change: ConversionFunction | undefined): WireObject {
    const { spec, status } = asObject(change ? change(structuredClone(object) as never) : object);
    const content = withoutUndefined({ spec, status });
    return { ...(omit(object, ['spec', 'status']) as WireObject), apiVersion: `${group}/${version}`, ...content };
  }
  return (object: object, version: string): WireObject => {
    const given = structuredClone(object) as WireObject;
    const from = getOwn(versions, given.apiVersion.slice(group.length + 1));
    const to = getOwn(versions, version);
    if (!from || !to) throw new ValidationError({ kind }, [{ path: 'apiVersion', message: 'is not a version of it' }]);
    return from === to ? given : run(run(given, storage, from.toStorage), version, to.fromStorage);
  };
}
