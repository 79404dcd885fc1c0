// A variable that templating left empty must not make a task delete more, or elsewhere, than it would have with a value.
import { hasEmptyTerm } from '../../util/empty-term.ts';
import { ConfigError } from '../../util/errors.ts';
import { asObject, asText, dig, getOwn, isObject, withoutUndefined, type JsonObject } from '../../util/json.ts';
import { OTHER_NAMES } from './option-names.ts';
import type { TaskObject } from './task-objects.ts';

const NAMESPACE_PARAMETERS = ['namespace', 'metadata_namespace'];
/** Without a name, each of these narrows what is removed. */
const NARROWING = ['name', 'metadata_name', 'metadata', 'resource_definition', 'src', 'api_version', 'label_selectors'];

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return !value.trim();
  return typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : !value;
}

const refusal = (what: string, remedy = 'give it a value, or leave it out') =>
  new ConfigError(`${what}, so nothing was removed: ${remedy}`);

function refuseEmpty(parameters: JsonObject, names: string[], prefix = ''): void {
  for (const [given, value] of Object.entries(parameters)) {
    if (names.includes(getOwn(OTHER_NAMES, given) ?? given) && isEmpty(value))
      throw refusal(`${prefix}${given} is empty`);
  }
}

function checkSelectors(selectors: string[]): void {
  const empty = selectors.find(hasEmptyTerm);
  if (empty !== undefined)
    throw refusal(`label_selectors: ${JSON.stringify(empty)} has an empty term or value`, 'complete it');
}

function checkObject(
  { object, kind: { kind, namespaced } }: TaskObject,
  parameters: JsonObject,
  selects: boolean,
): void {
  const metadata = dig(object, 'metadata');
  const lacks = (field: string) => !asText(dig(metadata, field));
  // In code, `undefined` is how an option is left out. That is trusted only where the object is named.
  const given = selects ? parameters : withoutUndefined(parameters);
  if (namespaced && lacks('namespace')) refuseEmpty(given, NAMESPACE_PARAMETERS);
  if (!selects) return;
  if (lacks('name')) refuseEmpty(parameters, NARROWING);
  if (metadata !== undefined && !isObject(metadata)) throw refusal(`${kind}: metadata is empty, or is no mapping`);
  for (const field of namespaced ? ['name', 'namespace'] : ['name']) {
    if (lacks(field) && dig(metadata, field) !== undefined)
      throw refusal(`${kind}: metadata.${field} is empty, or is no text`);
  }
}

/** `parameters` are as they were given, nulls included. With `selects`, an object with no name stands for many objects. */
export function refuseEmptyVariables(
  parameters: JsonObject,
  objects: TaskObject[],
  selectors: string[],
  selects: boolean,
) {
  checkSelectors(selectors);
  const preconditions = withoutUndefined(asObject(dig(parameters, 'delete_options', 'preconditions')));
  refuseEmpty(preconditions, ['uid', 'resourceVersion'], 'delete_options.preconditions.');
  for (const object of objects) checkObject(object, parameters, selects);
}

/** A field such as `labels` looks as if it narrowed `delete_all`, and does not. */
export function refuseIgnoredFields(fields: JsonObject): void {
  const { metadata, ...flat } = fields;
  const given = [...Object.keys(flat), ...Object.keys(asObject(metadata))];
  const ignored = given.find((name) => !NAMESPACE_PARAMETERS.includes(name));
  if (ignored) throw refusal(`${ignored} does not narrow delete_all`, 'use label_selectors, or leave it out');
}
