// A tagged union as one object: it has the fields of every choice, and rules that say which go with which tag.
import { getOwn, omit, sameJson } from '../../../util/json.ts';
import { allowedWhen, requiredWhen, tagIsOneOf } from '../../shared/tagged-unions.ts';
import { celFieldPath, celName, hasCelType } from './cel.ts';
import { BOUNDS, inside, refuse, rulesOf, SIZES, withoutDescriptions, withRules } from './crd-schema.ts';
import type { CelRule, CrdSchema, Place } from './crd-schema.ts';

const OPEN = 'x-kubernetes-preserve-unknown-fields';
/** What the choices may differ in, for a field that several have. */
const CHECKS = new Set([...BOUNDS, ...SIZES, 'pattern', 'enum', 'format', 'allOf', 'not']);
/** These mean something only together. */
const PAIRS = [
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
];

const fieldOf = (choice: CrdSchema, name: string) => getOwn(choice.properties, name);
const requires = (choice: CrdSchema, name: string) => choice.required?.includes(name) === true;

class Tag {
  readonly name: string;

  constructor(choices: CrdSchema[], place: Place) {
    function tellsApart(name: string): boolean {
      const values = choices.flatMap((choice) => fieldOf(choice, name)?.enum ?? []);
      const isInAll = choices.every((choice) => requires(choice, name) && fieldOf(choice, name)?.enum);
      const isOfOneType = new Set(values.map((value) => typeof value)).size === 1;
      return isInAll && isOfOneType && new Set(values).size === values.length && celName(name) !== undefined;
    }
    this.name =
      Object.keys(choices[0]?.properties ?? {}).find(tellsApart) ??
      refuse(
        place,
        'a union of objects needs a tag; give each choice a required field with a literal of its own, or use one object with optional fields and a rule',
      );
  }

  valuesOf(choices: CrdSchema[]): unknown[] {
    return choices.flatMap((choice) => fieldOf(choice, this.name)?.enum ?? []);
  }

  /** In CEL: the object is one of these choices. */
  selects(choices: CrdSchema[]): string {
    return tagIsOneOf(celName(this.name) ?? '', this.valuesOf(choices));
  }

  describe(choices: CrdSchema[]): string {
    const values = this.valuesOf(choices).map((value) => JSON.stringify(value));
    return `${this.name} is ${values.join(' or ')}`;
  }

  schema(choices: CrdSchema[]): CrdSchema {
    const fields = choices.map((choice) => fieldOf(choice, this.name) ?? {});
    const ofChoices = choices.flatMap((choice) =>
      choice.description ? [`${this.valuesOf([choice]).join(', ')}: ${choice.description}`] : [],
    );
    const description = [...descriptionsOf(fields), ...ofChoices].join('\n');
    const rules = new Map(fields.flatMap(rulesOf).map((rule) => [rule.rule, rule]));
    const merged = Object.assign({}, ...fields) as CrdSchema;
    const schema = { ...omit(merged, ['x-kubernetes-validations']), enum: this.valuesOf(choices) };
    return withRules({ ...schema, ...(description && { description }) }, [...rules.values()]);
  }
}

const descriptionsOf = (schemas: CrdSchema[]) => new Set(schemas.flatMap((schema) => schema.description ?? []));

/** What a field's schemas in several choices share, and the keywords in which they differ. */
function commonPart(schemas: CrdSchema[], place: Place): { common: CrdSchema; differing: string[] } {
  const [first = {}, ...others] = schemas.map(withoutDescriptions);
  const keywords = new Set([first, ...others].flatMap((schema) => Object.keys(schema)));
  const differs = (keyword: string) => others.some((other) => !sameJson(other[keyword], first[keyword]));
  const differing = [...keywords].filter((one) => (PAIRS.find((pair) => pair.includes(one)) ?? [one]).some(differs));
  if (!differing.every((keyword) => CHECKS.has(keyword)))
    refuse(place, 'the choices of the union differ in more than the bounds of this field; give it a name for each');
  const description = [...descriptionsOf(schemas)].join('\n');
  return { common: { ...omit(schemas[0] ?? {}, differing), ...(description && { description }) }, differing };
}

function presenceRules(tag: Tag, name: string, choices: CrdSchema[]): CelRule[] {
  const having = choices.filter((choice) => fieldOf(choice, name));
  const requiring = choices.filter((choice) => requires(choice, name));
  const inCel = celName(name) ?? '';
  const fieldPath = celFieldPath([name]);
  const rules: CelRule[] = [];
  if (requiring.length && requiring.length < choices.length) {
    const message = `is required when ${tag.describe(requiring)}`;
    rules.push({ rule: requiredWhen(inCel, tag.selects(requiring)), message, fieldPath, reason: 'FieldValueRequired' });
  }
  if (having.length < choices.length) {
    const message = `is allowed only when ${tag.describe(having)}`;
    rules.push({ rule: allowedWhen(inCel, tag.selects(having)), message, fieldPath, reason: 'FieldValueForbidden' });
  }
  return rules;
}

/** What rules cannot say of one choice: its own bounds, and the presence of fields that are hidden from CEL. */
function checksOf(choice: CrdSchema, differing: Map<string, string[]>, hidden: string[]): CrdSchema {
  const properties = [...differing].flatMap(([name, keywords]): [string, CrdSchema][] => {
    const field = fieldOf(choice, name) ?? {};
    // Under anyOf there is no type, without which the server misjudges the format of an integer. Its bounds say the same.
    const own = keywords.filter((keyword) => keyword in field && !(keyword === 'format' && field.type === 'integer'));
    return own.length ? [[name, Object.fromEntries(own.map((keyword) => [keyword, field[keyword]]))]] : [];
  });
  const required = hidden.filter((name) => requires(choice, name));
  const forbidden = hidden.filter((name) => !fieldOf(choice, name)).map((name) => ({ required: [name] }));
  return {
    properties: Object.fromEntries(properties),
    ...(required.length && { required }),
    ...(forbidden.length && { not: { anyOf: forbidden } }),
  };
}

function assertMergeable(choices: CrdSchema[], place: Place): void {
  const known = ['type', 'description', 'title', 'example', 'properties', 'required', 'x-kubernetes-validations', OPEN];
  if (choices.some((choice) => Object.keys(omit(choice, known)).length))
    refuse(place, 'a choice of a union can have only fields and rules; put defaults and the like on the whole union');
  if (new Set(choices.map((choice) => choice[OPEN])).size > 1)
    refuse(place, 'the server cannot keep unknown fields for only some choices; make all of them loose, or none');
}

export function taggedUnion(choices: CrdSchema[], place: Place): CrdSchema {
  const tag = new Tag(choices, place);
  assertMergeable(choices, place);
  const names = new Set(choices.flatMap((choice) => Object.keys(choice.properties ?? {})));
  names.delete(tag.name);

  const properties = new Map([[tag.name, tag.schema(choices)]]);
  const differing = new Map([[tag.name, ['enum']]]);
  const hidden: string[] = [];
  const rules: CelRule[] = [];
  for (const name of names) {
    const schemas = choices.map((choice) => fieldOf(choice, name)).filter((field) => field !== undefined);
    const defaults = choices.map((choice) => fieldOf(choice, name)?.default);
    if (defaults.some((value) => !sameJson(value, defaults[0])))
      refuse(
        inside(place, name),
        'the server would fill in this default for every choice of the union; make the field optional, or move it into an object that only this choice has',
      );
    const { common, differing: keywords } = commonPart(schemas, inside(place, name));
    properties.set(name, common);
    if (keywords.length) differing.set(name, keywords);
    const ofPresence = presenceRules(tag, name, choices);
    // To a rule, a null is absent.
    if (celName(name) && hasCelType(common) && !common.nullable) rules.push(...ofPresence);
    else if (ofPresence.length) hidden.push(name);
  }
  for (const choice of choices)
    rules.push(...rulesOf(choice).map((own) => ({ ...own, rule: `!(${tag.selects([choice])}) || (${own.rule})` })));

  const needsChecks = differing.size > 1 || hidden.length > 0;
  const schema: CrdSchema = {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: [...properties.keys()].filter((name) => choices.every((choice) => requires(choice, name))),
    ...(choices[0]?.[OPEN] === true && { [OPEN]: true }),
    ...(needsChecks && { anyOf: choices.map((choice) => checksOf(choice, differing, hidden)) }),
  };
  return withRules(schema, rules);
}
