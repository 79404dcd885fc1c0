import type { Change } from '../api/types.ts';
import { comparableContent, SERVER_METADATA } from '../util/content.ts';
import type { Sides } from '../apply/result/diff.ts';
import { redactSecret } from '../util/redact.ts';
import { snakeCase } from '../schema/names.ts';
import { asObject, getOwn, isList, isObject, omit, setOwn, type JsonObject } from '../util/json.ts';
import { parsePath, type FieldPath } from '../util/text.ts';

/** Sets a field in place, or removes it and any map that this empties. */
function withField(parent: unknown, [step, ...rest]: FieldPath, value: unknown): unknown {
  if (step === undefined) return structuredClone(value);
  if (isList(parent) && typeof step === 'number') return parent.with(step, withField(parent[step], rest, value) ?? {});
  // With no list to hold it, an item goes by its index.
  const [object, key] = [asObject(parent), typeof step === 'number' ? `[${step}]` : step];
  const inner = withField(getOwn(object, key), rest, value);
  if (inner === undefined) delete object[key];
  else setOwn(object, key, inner);
  return inner !== undefined || Object.keys(object).length ? object : undefined;
}

/** What stands around the changes. `previous` is in either casing, and its kind's descriptor is not at hand. */
function context(previous: JsonObject, diff: Change[]): JsonObject {
  const subresources = diff.some(({ path }) => /^status\b/.test(path)) ? [] : ['status'];
  const metadata = omit(asObject(previous.metadata), SERVER_METADATA.map(snakeCase));
  const content = comparableContent({ subresources }, { ...previous, metadata });
  return previous.kind === 'Secret' && (previous.apiVersion ?? previous.api_version) === 'v1'
    ? redactSecret(content)
    : content;
}

/** The two sides of a result that was cloned or stored. Without `previous` they hold only the changed fields. */
export function rebuildSides({ diff, previous }: { diff: Change[]; previous?: unknown }): Sides {
  const side = (which: 'before' | 'after') =>
    diff.reduce<unknown>(
      (object, change) => withField(object, parsePath(change.path), change[which]),
      isObject(previous) ? structuredClone(context(previous, diff)) : undefined,
    ) as JsonObject | undefined;
  return { before: side('before'), after: side('after') };
}
