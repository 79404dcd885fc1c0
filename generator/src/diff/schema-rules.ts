// The rules in a CRD's schema that its types do not show.
import { asObject, getOwn, isObject, sameJson, type JsonObject } from '@perkind/core/json';
import { asList } from '../as-list.ts';
import { pathBelow } from './fields.ts';
import { describeChange, judgeKeyword, type Verdict } from './keywords.ts';

/** Stands for each item of a list, and each value of a map. */
export const EACH = Symbol('each');

export interface RuleChange extends Verdict {
  keyword: string;
  path: string;
  steps: (string | typeof EACH)[];
}

interface Place {
  path: string;
  steps: RuleChange['steps'];
  /** Whether a package has types for it. If so, `compareFields` reports its fields, type, enum and nullability. */
  isTyped: boolean;
  /** Whether an object around it is limited in its size or to listed values, which a new default would upset. */
  isPinned: boolean;
}

const CHILDREN = ['properties', 'items', 'additionalProperties'];
const TYPED = ['type', 'x-kubernetes-int-or-string', 'enum', 'nullable', 'required'];
/** A package has its own types for these, whatever the CRD says of them. */
const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata'];

const INT_OR_STRING = [{ type: 'integer' }, { type: 'string' }];

/** That `anyOf` only repeats `x-kubernetes-int-or-string`. */
const withoutRepetition = (schema: JsonObject): JsonObject =>
  schema['x-kubernetes-int-or-string'] && sameJson(schema.anyOf, INT_OR_STRING)
    ? { ...schema, anyOf: undefined }
    : schema;

const keysOf = (...objects: JsonObject[]) => new Set(objects.flatMap((object) => Object.keys(object)));

const isRequired = (schema: JsonObject, name: string) => asList(schema.required).includes(name);

export function compareRules(older: unknown, newer: unknown, isTyped: boolean): RuleChange[] {
  const changes: RuleChange[] = [];
  const note = ({ path, steps }: Place, keyword: string, verdicts: Verdict[]) =>
    changes.push(...verdicts.map((verdict) => ({ ...verdict, keyword, path, steps })));

  function compareProperties(before: JsonObject, after: JsonObject, place: Place): void {
    const [had, has] = [asObject(before.properties), asObject(after.properties)];
    const isResource = !place.steps.length || after['x-kubernetes-embedded-resource'];
    const isPinned = place.isPinned || after.enum !== undefined;
    for (const name of keysOf(had, has)) {
      const [was, is] = [getOwn(had, name), getOwn(has, name)];
      const isStandard = Boolean(isResource && RESOURCE_FIELDS.includes(name));
      const below = {
        path: pathBelow(place.path, name),
        steps: [...place.steps, name],
        isTyped: place.isTyped && !isStandard,
        isPinned,
      };
      const tighten = (detail: string) => note(below, 'properties', [{ change: 'tightened', detail }]);
      if (below.isTyped && is && isRequired(before, name) && !isRequired(after, name))
        note(below, 'required', [{ change: 'loosened', detail: 'no longer required' }]);
      if (was && is) visit(was, is, below);
      // The server has these fields, and those of metadata, whether or not a schema names them.
      else if (isStandard || (!place.isTyped && place.steps.at(-1) === 'metadata'))
        visit(was ?? { type: asObject(is).type }, is ?? { type: asObject(was).type }, below);
      else if (was && !place.isTyped) tighten('removed');
      else if (is && (before['x-kubernetes-preserve-unknown-fields'] || before.additionalProperties))
        tighten('it was free-form');
      else if (asObject(is).default !== undefined && (isPinned || after.maxProperties !== undefined))
        tighten('its default may not fit the object around it');
    }
    const undeclared = asList(after.required).filter(
      (name) => !Object.hasOwn(has, String(name)) && !asList(before.required).includes(name),
    );
    if (undeclared.length)
      note(place, 'required', [{ change: 'tightened', detail: describeChange('required', undefined, undeclared) }]);
  }

  function visit(olderSchema: unknown, newerSchema: unknown, place: Place): void {
    const [before, after] = [withoutRepetition(asObject(olderSchema)), withoutRepetition(asObject(newerSchema))];
    for (const keyword of keysOf(before, after)) {
      if (CHILDREN.includes(keyword) || (place.isTyped && TYPED.includes(keyword))) continue;
      note(place, keyword, judgeKeyword(keyword, getOwn(before, keyword), getOwn(after, keyword)));
    }
    // What becomes of its content is said with the change of its type.
    if (before.type !== after.type) return;
    compareProperties(before, after, place);
    for (const [keyword, sign] of [
      ['items', '[]'],
      ['additionalProperties', '{}'],
    ] as const) {
      const [was, is] = [before[keyword], after[keyword]];
      const isPinned = place.isPinned || after.enum !== undefined;
      if (isObject(was) && isObject(is))
        visit(was, is, { ...place, path: place.path + sign, steps: [...place.steps, EACH], isPinned });
      else note(place, keyword, judgeKeyword(keyword, was, is));
    }
  }

  visit(older, newer, { path: '', steps: [], isTyped, isPinned: false });
  return changes;
}
