// Records in clusters hold these hashes, so they must never change.
import { sortKeys, stringifyJson } from './json.ts';

export const sha256 = (text: string): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', text, 'base64url');

export const shortHash = (text: string): string => sha256(text).slice(0, 22);

/** The same for the same content, in any order of keys. */
export const digestOf = (value: unknown): string => shortHash(stringifyJson(sortKeys(value)));
