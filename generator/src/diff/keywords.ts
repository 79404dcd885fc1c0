// What a change of one keyword of a CRD's schema means for objects that were valid before it.
import { asObject, asText, getOwn, sameJson, stringifyJson } from '@perkind/core/json';
import { asList } from '../as-list.ts';

export interface Verdict {
  change: 'tightened' | 'loosened' | 'changed';
  detail: string;
}

/** Either value is undefined where the keyword is absent. They differ. */
type Judge = (before: unknown, after: unknown, keyword: string) => Verdict[];

const LONGEST_VALUE = 80;

function show(value: unknown): string {
  const text = stringifyJson(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function describeChange(name: string, before: unknown, after: unknown): string {
  if (before === undefined) return `new ${name} ${show(after)}`;
  return after === undefined ? `no ${name} any more` : `${name} ${show(before)} to ${show(after)}`;
}

const verdict =
  (decide: (before: unknown, after: unknown) => Verdict['change'] | undefined): Judge =>
  (before, after, keyword) => {
    const change = decide(before, after);
    return change ? [{ change, detail: describeChange(keyword, before, after) }] : [];
  };

/** A bound that narrows as it goes in this direction. Two that are equal as numbers may differ past 2^53. */
const bound = (direction: 'up' | 'down', absent: number) =>
  verdict((before = absent, after = absent) => {
    if (before === after) return undefined;
    const [from, to] = [before, after] as [number | bigint, number | bigint];
    return (direction === 'up' ? to < from : to > from) ? 'loosened' : 'tightened';
  });

/** A flag that refuses more when it has this value. */
const flag = (strict: boolean) =>
  verdict((before = false, after = false) =>
    before === after ? undefined : after === strict ? 'tightened' : 'loosened',
  );

/** A rule that only refuses. Whether one such rule implies another cannot be told. */
export const restriction = verdict((before, after) =>
  after === undefined ? 'loosened' : before === undefined ? 'tightened' : 'changed',
);

/** It decides what is stored or who owns it, so to drop it is no safer than to add it. */
const behaviour = (absent?: unknown) =>
  verdict((before = absent, after = absent) => (sameJson(before, after) ? undefined : 'changed'));

const format: Judge = (before, after, keyword) =>
  before === 'int32' && after === 'int64'
    ? verdict(() => 'loosened')(before, after, keyword)
    : restriction(before, after, keyword);

const listKeys: Judge = (before, after, keyword) =>
  sameJson(asList(before).toSorted(), asList(after).toSorted()) ? [] : behaviour()(before, after, keyword);

/** A rule is its expression. Its message and its order make no difference. */
const celRules: Judge = (before, after) => {
  const expressions = (rules: unknown) =>
    asList(rules)
      .map(asObject)
      .map(({ rule, optionalOldSelf }) => `${asText(rule)?.trim()}${optionalOldSelf ? ', with optionalOldSelf' : ''}`);
  const [was, is] = [expressions(before), expressions(after)];
  return [
    ...is
      .filter((rule) => !was.includes(rule))
      .map((rule): Verdict => ({ change: 'tightened', detail: `new CEL rule ${show(rule)}` })),
    ...was
      .filter((rule) => !is.includes(rule))
      .map((rule): Verdict => ({ change: 'loosened', detail: `no CEL rule ${show(rule)} any more` })),
  ];
};

const prose: Judge = () => [];

const JUDGES: Record<string, Judge> = {
  description: prose,
  title: prose,
  example: prose,
  externalDocs: prose,
  minimum: bound('up', -Infinity),
  minLength: bound('up', 0),
  minItems: bound('up', 0),
  minProperties: bound('up', 0),
  maximum: bound('down', Infinity),
  maxLength: bound('down', Infinity),
  maxItems: bound('down', Infinity),
  maxProperties: bound('down', Infinity),
  exclusiveMinimum: flag(true),
  exclusiveMaximum: flag(true),
  uniqueItems: flag(true),
  nullable: flag(false),
  format,
  pattern: restriction,
  multipleOf: restriction,
  enum: restriction,
  required: restriction,
  allOf: restriction,
  anyOf: restriction,
  oneOf: restriction,
  not: restriction,
  'x-kubernetes-validations': celRules,
  'x-kubernetes-preserve-unknown-fields': flag(false),
  'x-kubernetes-embedded-resource': behaviour(false),
  'x-kubernetes-list-type': behaviour('atomic'),
  'x-kubernetes-list-map-keys': listKeys,
  'x-kubernetes-map-type': behaviour('granular'),
};

/** A default, and a keyword that is not known here, count as behaviour. */
export const judgeKeyword = (keyword: string, before: unknown, after: unknown): Verdict[] =>
  sameJson(before, after) ? [] : (getOwn(JUDGES, keyword) ?? behaviour())(before, after, keyword);
