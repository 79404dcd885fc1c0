import { redactIfSecret } from '../../client/for-extensions.ts';
import { isList, isObject, mapValues, omit, type JsonObject } from '../../util/json.ts';
import type { Options } from './parameters.ts';

function without(value: unknown, [step, ...rest]: string[]): unknown {
  if (isList(value)) {
    return value.flatMap((item, index) => (`${index}` !== step ? [item] : rest.length ? [without(item, rest)] : []));
  }
  if (!isObject(value) || step === undefined) return value;
  return rest.length
    ? mapValues(value, (inner, key) => (key === step ? without(inner, rest) : inner))
    : omit(value, [step]);
}

/** `metadata.annotations[example.com/key]`, or `spec.ports[0].name`. */
const splitPath = (path: string) => Array.from(path.matchAll(/\[([^\]]*)\]|[^.[]+/g), ([name, key]) => key ?? name);

export interface Presenter {
  /** Less the `hidden_fields`. */
  hide(object: JsonObject): JsonObject;
  /** Also less a Secret's values, unless the task asks for them. */
  show(object: JsonObject): JsonObject;
}

/** What Ansible may print of an object. */
export function createPresenter(options: Options): Presenter {
  const hidden = (options.texts('hidden_fields') ?? []).map(splitPath);
  const showsValues = options.flag('show_secret_values');
  const hide = (object: JsonObject) => hidden.reduce<unknown>(without, object) as JsonObject;
  return { hide, show: (object) => hide(showsValues ? object : redactIfSecret(object)) };
}
