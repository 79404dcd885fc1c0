import { readTarget } from '../../manifest.ts';
import { asObject, dig, isList, isObject, mapValues, omit, sameJson, type JsonObject } from '../../util/json.ts';
import { redactIfSecret } from '../../util/redact.ts';
import { HIDDEN } from '../../util/secret-keys.ts';
import { describeTarget } from '../../util/text.ts';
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

const redact = (object: JsonObject) =>
  object.kind === 'TokenReview' && dig(object, 'spec', 'token')
    ? { ...object, spec: { ...asObject(object.spec), token: HIDDEN } }
    : redactIfSecret(object);

export interface Presenter {
  /** Less the `hidden_fields`. */
  hide(object: JsonObject): JsonObject;
  /** Also less a Secret's values, unless the task asks for them. */
  show(object: JsonObject): JsonObject;
}

/** What Ansible may print of an object. */
export function createPresenter(options: Options, warn: (message: string) => void): Presenter {
  const hidden = (options.texts('hidden_fields') ?? []).map(splitPath);
  const showsValues = options.flag('show_secret_values');
  const hide = (object: JsonObject) => hidden.reduce<unknown>(without, object) as JsonObject;
  // A task that sets show_secret_values to false expects hidden values, and needs no warning.
  let mustWarn = showsValues === undefined;

  function show(object: JsonObject): JsonObject {
    if (showsValues) return hide(object);
    const shown = hide(redact(object));
    if (mustWarn && !sameJson(shown, hide(object))) {
      mustWarn = false;
      warn(
        `${describeTarget(readTarget(object))}: the result has "${HIDDEN}" in place of secret values. Set show_secret_values to true to get them, or to false to end this warning`,
      );
    }
    return shown;
  }
  return { hide, show };
}
