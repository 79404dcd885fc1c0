import { toWire, type Kind } from '../../entry/client.ts';
import { childNode, nodeFor, resolveNode, rootNode, type SchemaNode } from '../../spec.ts';
import { ValidationError } from '../../util/errors.ts';
import {
  getOwn,
  isList,
  isObject,
  mapValues,
  narrowInteger,
  sameJson,
  setOwn,
  type JsonObject,
} from '../../util/json.ts';
import { describeTarget, didYouMean, formatPath, type FieldPath, type Target } from '../../util/text.ts';
import { meansDryRun } from '../../util/check-options.ts';
import { USE_CHECK_MODE } from './advice.ts';
import { findFlatParameters, type FlatParameters } from './flat.ts';
import { OPTION_NAMES } from './option-names.ts';
import { BOOLEAN_WORDS, parseMapping, splitList } from './parameters.ts';

/** Undoes Ansible's templating, which makes strings of numbers and booleans, where the schema takes no string. */
function coerce(kind: Kind, given: SchemaNode | undefined, value: unknown): unknown {
  if (!given || value instanceof Date) return value;
  const node = nodeFor(kind.schema, given, value);
  if (isList(value)) return value.map((item) => coerce(kind, node.items, item));
  if (isObject(value)) return mapValues(value, (inner, key) => coerce(kind, childNode(node, key), inner));
  if (typeof value !== 'string') return value;
  if (node.type === 'boolean') return getOwn(BOOLEAN_WORDS, value.toLowerCase()) ?? value;
  // In Kubernetes' own kinds the string side is a name or a percentage, never digits alone.
  const takesInteger =
    node.type === 'integer' || node.type === 'number' || (node.type === 'int-or-string' && !kind.custom);
  // With a leading zero it might be octal, as a file mode is, so it is left for the server to refuse.
  if (takesInteger && /^-?(0|[1-9]\d*)$/.test(value)) return narrowInteger(BigInt(value));
  return node.type === 'number' && /^-?\d+\.\d+(e[-+]?\d+)?$/.test(value) ? Number(value) : value;
}

/** What Ansible makes of a parameter by its declared type. Within a definition, such a value is a mistake. */
function convertParameter(kind: Kind, path: string[], value: unknown): unknown {
  const step = (parent: SchemaNode, name: string) => resolveNode(kind.schema, childNode(parent, name) ?? {});
  const node = path.reduce(step, rootNode(kind.schema));
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  if (node.type === 'string') return isNumber ? String(value) : value;
  if (node.items && !isList(value)) return typeof value === 'string' ? splitList(value) : [value];
  return (typeof value === 'string' && (node.properties ?? node.values) && parseMapping(value)) || value;
}

/** `first`, with what only `second` has. */
function fillIn(first: unknown, second: unknown, path: FieldPath, onDisagreement: (path: FieldPath) => void): unknown {
  if (first === undefined || first === null) return second;
  if (!isObject(first) || !isObject(second)) {
    if (!sameJson(first, second)) onDisagreement(path);
    return first;
  }
  const filled = { ...first };
  for (const [key, value] of Object.entries(second))
    setOwn(filled, key, fillIn(getOwn(first, key), value, [...path, key], onDisagreement));
  return filled;
}

function whyUnusable(name: string, { usable, ambiguous }: FlatParameters): string {
  const paths = ambiguous.get(name)?.map(({ path }) => formatPath(path));
  if (paths) return `is ambiguous: it spells ${paths.join(' and ')}. Set it through resource_definition`;
  if (meansDryRun(name)) return `is no parameter; ${USE_CHECK_MODE}`;
  const longer = [...usable.keys()].filter((full) => full.endsWith(`_${name}`)).slice(0, 5);
  if (longer.length) return `is no parameter; give the full name: ${longer.join(' or ')}`;
  return `is no parameter${didYouMean(name, [...usable.keys(), ...OPTION_NAMES])}`;
}

/** One object in wire names, from a definition in either spelling and flat parameters. The definition wins. */
export function compose(
  kind: Kind,
  definition: JsonObject,
  fields: JsonObject,
  target: Target,
  warn: (message: string) => void,
): JsonObject {
  const parameters = findFlatParameters(kind);
  const unusable = Object.keys(fields).filter((name) => !parameters.usable.has(name));
  if (unusable.length)
    throw new ValidationError(
      target,
      unusable.map((path) => ({ path, message: whyUnusable(path, parameters) })),
    );

  const normalised = (object: object) => coerce(kind, rootNode(kind.schema), toWire(kind, object));
  let flat: unknown = {};
  for (const [name, value] of Object.entries(fields)) {
    const path = parameters.usable.get(name)?.path ?? [];
    const placed = path.reduceRight(
      (inner, step) => ({ [step]: inner }),
      convertParameter(kind, path, value),
    ) as object;
    flat = fillIn(flat, normalised(placed), [], (at) => {
      throw new ValidationError(target, [
        { path: name, message: `disagrees with another parameter about ${formatPath(at)}` },
      ]);
    });
  }
  return fillIn(normalised(definition), flat, [], (at) =>
    warn(
      `${describeTarget(target)}: a parameter and the definition disagree about ${formatPath(at)}; the definition is followed`,
    ),
  ) as JsonObject;
}
