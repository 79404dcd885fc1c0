import type { Kind, Schema } from '../../index.ts';
import { shortTypeName } from '../../spec.ts';
import { ConfigError } from '../../util/errors.ts';
import { capitalize, nearest } from '../../util/text.ts';

const MAX_SUGGESTIONS = 5;

/** Go's types that are scalars on the wire, and so are in no kind's package. */
const SCALARS = new Map([
  ['Time', 'z.iso.datetime({ offset: true })'],
  ['MicroTime', 'z.iso.datetime({ offset: true })'],
  ['Duration', "z.string().meta({ format: 'duration' })"],
  ['Quantity', 'field.quantity()'],
  ['IntOrString', 'z.union([z.int32(), z.string()])'],
]);

/** As a kind's package exports it: `PodSpec`, or `WidgetSpecTls` for an object that a CRD spells out in place. */
export const exportedName = (definition: string): string =>
  shortTypeName(definition)
    .split(/[^a-z\d]+/i)
    .map(capitalize)
    .join('');

const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(' or ');

/** The types of fields with this name, then the nearest name, and then those that contain it. */
function suggest(name: string, { definitions }: Schema): string[] {
  const names = Object.keys(definitions).map(exportedName);
  const ofFields = Object.values(definitions)
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(([field]) => field.toLowerCase() === name.toLowerCase())
    .flatMap(([, { ref, items }]) => ref ?? items?.ref ?? [])
    .map(exportedName);
  const containing = names
    .filter((other) => other.toLowerCase().includes(name.toLowerCase()))
    .sort((a, b) => a.length - b.length);
  const closest = nearest(name, names);
  return [...new Set([...ofFields, ...(closest ? [closest] : []), ...containing])].slice(0, MAX_SUGGESTIONS);
}

/** The definition that a short or a full name means. */
export function findDefinition({ kind, schema }: Pick<Kind, 'kind' | 'schema'>, name: string): string {
  if (Object.hasOwn(schema.definitions, name)) return name;
  const matches = Object.keys(schema.definitions).filter((definition) => exportedName(definition) === name);
  if (matches.length > 1)
    throw new ConfigError(`field.embed: ${kind} has several types named "${name}"; write ${quoted(matches)}`);
  if (matches[0] !== undefined) return matches[0];

  if (SCALARS.has(name)) throw new ConfigError(`field.embed: a ${name} has no fields; use ${SCALARS.get(name)}`);
  const meant = suggest(name, schema);
  const remedy = meant.length ? `did you mean ${quoted(meant)}?` : 'take it from a kind that has a field of that type';
  throw new ConfigError(`field.embed: ${kind} has no type named "${name}"; ${remedy}`);
}
