import type { WireObject } from '../../../index.ts';
import { ValidationError } from '../../../util/errors.ts';
import { asObject, asText, parseJson, stringifyJson, type JsonObject } from '../../../util/json.ts';
import { contentOf, withContent, type ConversionFunction, type Version } from './direction.ts';
import { takeStep, type Step } from './step.ts';
import { withDefaults } from '../../shared/structural-schema.ts';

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

/** The server has filled in the defaults of what it sends, and server-side apply may have taken out even the name. */
const isManifest = ({ metadata }: WireObject) => metadata.name !== undefined && metadata.uid === undefined;

/** Gives a copy of an object of any version, in another. */
export function createConverter({ group, kind, storage, versions }: KindToConvert) {
  const known = Object.entries(versions).map(([name, given]) => ({ ...given, name, apiVersion: `${group}/${name}` }));

  function findVersion(apiVersion: unknown, { metadata }: WireObject): Version & VersionToConvert {
    const found = known.find((version) => version.apiVersion === apiVersion);
    if (found) return found;
    const message = `must be one of ${known.map((version) => version.apiVersion).join(', ')}`;
    throw new ValidationError({ kind, namespace: metadata.namespace, name: metadata.name }, [
      { path: 'apiVersion', message: `${message}, and not ${asText(apiVersion) ?? 'missing'}` },
    ]);
  }

  function stepToStorage(version: Version & VersionToConvert, stored: Version): Step {
    return {
      there: { from: version, to: stored, name: `toStorage of ${version.name}`, convert: version.toStorage },
      back: { from: stored, to: version, name: `fromStorage of ${version.name}`, convert: version.fromStorage },
      isToStorage: true,
    };
  }

  return (given: object, version: string): WireObject => {
    const copy = asObject(parseJson(stringifyJson(given)));
    let object = { kind, ...copy, metadata: asObject(copy.metadata) } as WireObject;
    const from = findVersion(object.apiVersion, object);
    const to = findVersion(`${group}/${version}`, object);
    const stored = findVersion(`${group}/${storage}`, object);

    if (isManifest(object)) object = withContent(object, from, withDefaults(contentOf(object), from.schema));
    if (from === to) return object;
    if (from !== stored) object = takeStep(stepToStorage(from, stored), object);
    if (to === stored) return object;
    const { there, back } = stepToStorage(to, stored);
    return takeStep({ there: back, back: there, isToStorage: false }, object);
  };
}
