import { ValidationError } from '../errors.ts';
import { asList, asObject, asText, dig, isList, isObject, mapValues, type JsonObject } from '../json.ts';
import type { KindFacts } from '../schema/kind.ts';
import { formatPath, type Target } from '../wording.ts';

export const HIDDEN = '(hidden)';

export const isSecret = ({ group, kind }: Pick<KindFacts, 'group' | 'kind'>): boolean =>
  kind === 'Secret' && group === '';

/**
 * Moves `stringData` into `data`. The server does the same on write, and so would never remove a key that is dropped
 * from `stringData`. Wrong types are refused here, as the server's refusal would quote them.
 */
export function foldStringData<Secret extends JsonObject>(secret: Secret, target: Target): Secret {
  const problems = ['data', 'stringData'].flatMap((field) => {
    const values = secret[field] ?? {};
    if (!isObject(values)) return [{ path: field, message: 'must be a map of strings' }];
    const wrong = Object.keys(values).filter((key) => typeof values[key] !== 'string' && values[key] !== null);
    return wrong.map((key) => ({ path: formatPath([field, key]), message: 'must be a string; put it in quotes' }));
  });
  if (problems.length) throw new ValidationError(target, problems);
  const { stringData, ...rest } = secret;
  if (!isObject(stringData)) return rest as Secret;
  const encoded = mapValues(stringData, (value) => Buffer.from(asText(value) ?? '').toString('base64'));
  return { ...(rest as Secret), data: { ...asObject(secret.data), ...encoded } };
}

/** Every form in which a Secret, or a patch to one, holds its values. */
export function secretValuesOf(body: unknown): string[] {
  const fields = [
    dig(body, 'data'),
    dig(body, 'stringData'),
    dig(body, 'string_data'),
    ...asList(body).map((step) => dig(step, 'value')),
  ];
  const values = fields
    .flatMap((field) => (isObject(field) ? Object.values(field) : [field]))
    .filter((value) => typeof value === 'string');
  return values.flatMap((value) => [
    value,
    Buffer.from(value, 'base64').toString(),
    Buffer.from(value).toString('base64'),
  ]);
}

const escapeRegExp = (text: string) => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function scrubText(text: string, values: string[]): string {
  // Some refusals quote the whole object or patch.
  const unquoted = text
    .replaceAll(/"(?:\{|map\[)(?:[^"\\]|\\.)*"/g, HIDDEN)
    .replaceAll(/(&value\.\w+|\[\]byte)\{.*\}/g, HIDDEN);
  return values.reduce(
    // A short value is hidden only as a whole word, or the message would be unreadable.
    (rest, value) =>
      rest.replaceAll(value.length < 6 ? new RegExp(`(?<!\\w)${escapeRegExp(value)}(?!\\w)`, 'g') : value, HIDDEN),
    unquoted,
  );
}

/** A copy of a message or Status with these values hidden. */
export function scrub<Value>(value: Value, secrets: string[]): Value {
  const values = secrets
    .flatMap((secret) => [secret.trim(), JSON.stringify(secret).slice(1, -1)])
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  function visit(inner: unknown, key = 'message'): unknown {
    if (typeof inner === 'string') return key === 'message' ? scrubText(inner, values) : inner;
    return isList(inner) ? inner.map((item) => visit(item)) : isObject(inner) ? mapValues(inner, visit) : inner;
  }
  return visit(value) as Value;
}
