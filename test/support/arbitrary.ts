import * as fc from 'fast-check';

const KEYS = fc.constantFrom(
  'name',
  'displayName',
  'display_name',
  'apiVersion',
  'api_version',
  '__proto__',
  'constructor',
  'a.b/cD',
);
const FREE = fc.oneof(
  fc.constantFrom(null, false, 0, ''),
  fc.dictionary(KEYS, fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2, noNullPrototype: true }),
);

/** A wire value of the right shape for a schema node, with awkward map keys, falsy values and unknown fields. */
export function valueOf(schema, given = { ref: schema.root }, depth = 0) {
  const node = given.ref ? schema.definitions[given.ref] : given;
  const inner = (child) => fc.constant(child).chain(() => valueOf(schema, child, depth + 1));
  if (depth > 12) return fc.constant(null);
  if (node.union) return fc.oneof(...node.union.map(inner));
  if (node.items) return fc.array(inner(node.items), { maxLength: 2 });
  if (node.values) return fc.dictionary(KEYS, inner(node.values), { maxKeys: 2, noNullPrototype: true });
  if (!node.properties)
    return node.type && node.type !== 'object' ? fc.constantFrom(null, false, 0, '', 'camelText') : FREE;
  const fields = [...Object.entries(node.properties), ['notInTheSchema', {}]];
  return fc
    .subarray(fields, { minLength: 1, maxLength: Math.min(fields.length, depth < 2 ? 5 : 3) })
    .chain((chosen) => fc.tuple(...chosen.map(([name, child]) => fc.tuple(fc.constant(name), inner(child)))))
    .map(Object.fromEntries);
}
