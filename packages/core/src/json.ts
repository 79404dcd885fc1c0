/**
 * JSON as the API server has it: integers past 2^53 stay exact, and `__proto__` is a key like any other.
 *
 * Not meant for users: it serves perkind's own packages. What it exports keeps working, and nothing is added.
 * @module
 */
export { asObject, asText, dig, getOwn, isList, isObject, mapValues } from './util/json.ts';
export { parseJson, sameJson, sortKeys, stringifyJson, type JsonObject } from './util/json.ts';
