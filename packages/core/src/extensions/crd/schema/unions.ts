import { omit, withoutUndefined } from '../../../util/json.ts';
import { escapeRegExp } from '../../../util/text.ts';
import { BOUNDS, refuse, withChecks, type CrdSchema, type Place } from './crd-schema.ts';
import { amongNumbers } from './scalars.ts';
import { taggedUnion } from './tagged-union.ts';

/** What may stand under `anyOf`, as it only judges a value and says nothing of its structure. */
const CHECKS = [...BOUNDS, 'pattern', 'enum', 'allOf', 'anyOf', 'oneOf', 'not'];

function assertOnly(keywords: string[], choice: CrdSchema, place: Place): void {
  const [other] = Object.keys(omit(choice, [...keywords, 'type', 'description']));
  if (other === undefined) return;
  const what = other.startsWith('x-') ? 'a rule' : `"${other}"`;
  refuse(place, `a choice of this union cannot have ${what} of its own; put it on the whole union`);
}

/** The bounds of an integer say what its format does. */
const withoutIntegerFormat = (choice: CrdSchema): CrdSchema =>
  choice.type === 'integer' ? omit(choice, ['format']) : choice;

function sameScalar(choices: CrdSchema[], isExclusive: boolean, place: Place): CrdSchema {
  const [first = {}, another] = choices;
  if (!another) return first;
  for (const choice of choices) assertOnly([...CHECKS, 'format'], choice, place);
  const checks = choices.map((choice) => omit(withoutIntegerFormat(choice), ['type', 'description']));
  const values = choices.flatMap((choice) => choice.enum ?? []);
  const areDistinct = new Set(values).size === values.length;
  if (checks.every((check) => Object.keys(check).join() === 'enum') && (areDistinct || !isExclusive))
    return { type: first.type, enum: [...new Set(values)] };
  return { type: first.type, [isExclusive ? 'oneOf' : 'anyOf']: checks };
}

/** Each keyword judges only its own type, but for `enum`. */
function intOrString(integer: CrdSchema, text: CrdSchema, place: Place): CrdSchema {
  assertOnly([...BOUNDS, 'enum', 'format'], integer, place);
  assertOnly([...BOUNDS, text.enum ? 'enum' : 'pattern'], text, place);
  const schema = withoutUndefined({
    ...omit({ ...integer, ...text }, ['type', 'format', 'enum', 'description']),
    'x-kubernetes-int-or-string': true,
    anyOf: [{ type: 'integer' }, { type: 'string' }],
    pattern: text.enum ? `^(${text.enum.map((value) => escapeRegExp(String(value))).join('|')})$` : text.pattern,
  });
  return withChecks(schema, integer.enum ? [amongNumbers(integer.enum)] : []);
}

function mergeScalars(choices: CrdSchema[], isExclusive: boolean, place: Place): CrdSchema {
  const byType = Map.groupBy(choices, (choice) => choice.type ?? 'anything');
  const merged = (type: string) => sameScalar(byType.get(type) ?? [], isExclusive, place);
  const types = [...byType.keys()].sort().join(' or ');
  if (['string', 'integer', 'number', 'boolean'].includes(types)) return merged(types);
  if (types === 'integer or string') return intOrString(merged('integer'), merged('string'), place);
  const remedy = types === 'number or string' ? 'make the number an integer' : 'give each choice a field of its own';
  return refuse(
    place,
    `a CRD has no union of ${types}, but only of scalars of one type, of integer or string, or of objects with a tag; ${remedy}`,
  );
}

/** One schema for two or more choices, none of them null. In an exclusive union, exactly one must fit. */
export function mergeChoices(choices: CrdSchema[], isExclusive: boolean, place: Place): CrdSchema {
  if (choices.every((choice) => choice.type === 'object')) return taggedUnion(choices, place);
  const descriptions = new Set(choices.flatMap((choice) => choice.description ?? []));
  const merged = mergeScalars(choices, isExclusive, place);
  return descriptions.size ? { ...merged, description: [...descriptions].join('\n') } : merged;
}
