import { getOwn, omit } from '../../../util/json.ts';
import { celFieldPath, celName, hasCelType } from './cel.ts';
import { inside, mapSubschemas, refuse, withRules, type CelRule, type CrdSchema, type Place } from './crd-schema.ts';

const MARK = 'x-perkind-immutable';

/** To a rule, a null is absent. */
function mayBeAbsent(parent: CrdSchema, name: string): boolean {
  const field = getOwn(parent.properties, name);
  return field?.nullable === true || (!parent.required?.includes(name) && field?.default === undefined);
}

/** The paths of the immutable fields that can be reached through objects alone. What is within one needs no rule. */
function immutablePaths(schema: CrdSchema): string[][] {
  if (schema[MARK]) return [[]];
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
    immutablePaths(field).map((path) => [name, ...path]),
  );
}

function presenceRule(path: string[], place: Place): CelRule {
  const names = path.map(
    (name) =>
      celName(name) ??
      refuse(inside(place, name), 'a rule cannot name this field, so it cannot be kept from being unset; rename it'),
  );
  const isIn = (root: string) =>
    names.map((_, index) => `has(${[root, ...names.slice(0, index + 1)].join('.')})`).join(' && ');
  const fieldPath = celFieldPath(path);
  // An object is created with no status, so a field there must be set later.
  if ([...place.path, ...path][0] === 'status')
    return {
      rule: `!(${isIn('oldSelf')}) || (${isIn('self')})`,
      message: 'is immutable, and cannot be unset',
      fieldPath,
    };
  const message = 'is immutable, and cannot be set or unset';
  return { rule: `(${isIn('self')}) == (${isIn('oldSelf')})`, message, fieldPath };
}

/**
 * Turns the marks of `field.immutable` into rules. The server runs a field's own rule only if both the old and the new
 * object have the field, so the nearest object that is always there gets a rule about its presence.
 */
export function addImmutableRules(schema: CrdSchema, place: Place, isGuarded = false): CrdSchema {
  if (schema[MARK] && !hasCelType(schema))
    refuse(place, 'a rule cannot compare values of no type; give it a type, such as z.looseObject({})');
  const rules: CelRule[] = schema[MARK] ? [{ rule: 'self == oldSelf', message: 'is immutable' }] : [];
  const coversFields = isGuarded || schema[MARK] === true;
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (coversFields || !mayBeAbsent(schema, name)) continue;
    rules.push(...immutablePaths(field).map((path) => presenceRule([name, ...path], place)));
  }
  const mapped = mapSubschemas(omit(schema, [MARK]), (child, name) => {
    if (name !== undefined)
      return addImmutableRules(child, inside(place, name), coversFields || mayBeAbsent(schema, name));
    if (child.nullable && hasCelType(child) && immutablePaths(child).length)
      refuse(inside(place), 'a null here would get round field.immutable(); do not make the items nullable');
    return addImmutableRules(child, inside(place));
  });
  return withRules(mapped, rules);
}
