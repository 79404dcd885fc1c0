import { parseJson, type JsonObject } from '@perkind/core/json';
import { buildCrd, type BuildSettings, type BuiltCrd } from './build-one.ts';

/** Undefined on any failure. That matters only if no later CRD takes this one's place, and is then reported with its file. */
export function tryBuild(text: string, settings: BuildSettings): BuiltCrd | undefined {
  try {
    return buildCrd(parseJson(text) as JsonObject, settings);
  } catch {
    return undefined;
  }
}
