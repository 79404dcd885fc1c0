import { ValidationError } from './errors.ts';
import { asList, asObject, asText, dig, isList, isObject, mapValues, type JsonObject } from './json.ts';
import { LAST_APPLIED } from './object.ts';
import { HIDDEN, hideMistypedKey, isMistypedKey, mistypedDataKeys } from './secret-keys.ts';
import { escapeRegExp, formatPath, type Target } from './text.ts';

/**
 * Moves `stringData` into `data`. The server does the same on write, and so would never remove a key that is dropped
 * from `stringData`. Wrong types are refused here, as the server's refusal would quote them.
 */
export function foldStringData<Secret extends JsonObject>(secret: Secret, target: Target): Secret {
  const problems = ['data', 'stringData'].flatMap((field) => {
    const values = secret[field] ?? {};
    if (!isObject(values)) return [{ path: field, message: 'must be a map of strings' }];
    const wrong = Object.keys(values).filter(
      (key) => !isMistypedKey(key) && typeof values[key] !== 'string' && values[key] !== null,
    );
    return wrong.map((key) => ({ path: formatPath([field, key]), message: 'must be a string; put it in quotes' }));
  });
  for (const { path, message } of mistypedDataKeys(secret))
    problems.push({ path: formatPath(path.map(String).map(hideMistypedKey)), message });
  if (problems.length) throw new ValidationError(target, problems);
  const { stringData, ...rest } = secret;
  if (!isObject(stringData)) return rest as Secret;
  const encoded = mapValues(stringData, (value) =>
    typeof value === 'string' ? Buffer.from(value).toString('base64') : null,
  );
  return { ...(rest as Secret), data: { ...asObject(secret.data), ...encoded } };
}

/** Every form in which a Secret, or a patch to one, holds its values. */
export function collectSecretValues(body: unknown): string[] {
  const fields = [
    dig(body, 'data'),
    dig(body, 'stringData'),
    dig(body, 'string_data'),
    ...asList(body).map((step) => dig(step, 'value')),
  ];
  const values = fields
    .flatMap((field) => (isObject(field) ? Object.values(field) : [field]))
    .filter((value) => typeof value === 'string');
  const forms = values.flatMap((value) => [
    value,
    Buffer.from(value, 'base64').toString(),
    Buffer.from(value).toString('base64'),
    // As Go prints bytes.
    `[${Buffer.from(value, 'base64').join(' ')}]`,
  ]);
  const applied = asText(dig(body, 'metadata', 'annotations', LAST_APPLIED));
  return [...forms, ...mistypedKeysIn({ ...asObject(body), metadata: undefined }), ...(applied ? [applied] : [])];
}

const mistypedKeysIn = (value: unknown): string[] =>
  Object.entries(asObject(value)).flatMap(([key, inner]) => (isMistypedKey(key) ? key : mistypedKeysIn(inner)));

function scrubText(text: string, values: string[]): string {
  // Some refusals quote the whole object or patch.
  const unquoted = text
    .replaceAll(/"(?:\{|map\[)(?:[^"\\]|\\.)*"/g, HIDDEN)
    .replaceAll(/(&value\.\w+|\[\]byte)\{.*\}/g, HIDDEN);
  return withoutValues(unquoted, values);
}

function withoutValues(text: string, values: string[]): string {
  return values.reduce(
    // A short value is hidden only as a whole word, or the message would be unreadable.
    (rest, value) =>
      rest.replaceAll(value.length < 6 ? new RegExp(`(?<!\\w)${escapeRegExp(value)}(?!\\w)`, 'g') : value, HIDDEN),
    text,
  );
}

const ADMISSION_TEXT = /(?<=denied (the )?request:? )[^]*/;

/** A copy of a warning or Status with these values hidden. With `hasOthers`, all that admission says is hidden too. */
export function scrub<Value>(value: Value, secrets: string[], hasOthers = false): Value {
  if (hasOthers && typeof value === 'string')
    return `A warning about a Secret that you may not read is ${HIDDEN}` as Value;
  const values = secrets
    .flatMap((secret) => [secret.trim(), JSON.stringify(secret).slice(1, -1)])
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  function visit(inner: unknown, key = 'message'): unknown {
    if (typeof inner === 'string')
      return key === 'message' || (key === 'field' && /[^\w./[\]-]/.test(inner))
        ? scrubText(hasOthers ? inner.replace(ADMISSION_TEXT, HIDDEN) : inner, values)
        : inner;
    return isList(inner) ? inner.map((item) => visit(item)) : isObject(inner) ? mapValues(inner, visit) : inner;
  }
  return visit(value) as Value;
}

/** Hides these values in a line of a log, and so also each line of a value that has several. */
export function hideValues(secrets: string[], isSecretText: (form: string) => boolean = () => true) {
  const forms = secrets.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    ...secret.split('\n'),
  ]);
  const values = [...new Set(forms.map((form) => form.trim()))]
    .filter((form) => form && isSecretText(form))
    .sort((a, b) => b.length - a.length);
  return (line: string): string => withoutValues(line, values);
}
