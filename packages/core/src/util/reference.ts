// A reference that loses its namespace names the default namespace's object. No write may go there by such a slip.
import { ValidationError } from './errors.ts';
import { asObject, asText, dig } from './json.ts';
import { didYouMean, type Target } from './text.ts';

interface KindOfReference {
  kind: string;
  namespaced: boolean;
  custom?: boolean | undefined;
}

const isNearMiss = (key: string) => didYouMean(key, ['namespace']) !== '';

/** Also takes `ns`, `nmspc` and `targetNamespace`. Other keys pass, as any value with a name is a reference. */
const mayMeanNamespace = (key: string) => isNearMiss(key) || /^na?m?e?s(pa?c?e?)?$|namespace/i.test(key);

/** `given` is a reference, or a whole object. */
export function refuseMisspeltNamespace({ kind, namespaced, custom }: KindOfReference, given: unknown): void {
  if (!namespaced) return;
  const metadata = dig(given, 'metadata');
  const ref = asObject(metadata ?? given);
  const isMisspelt = (key: string) => (ref.namespace ? isNearMiss(key) && asText(ref[key]) : mayMeanNamespace(key));
  // A custom resource may have any field beside its metadata.
  const misplaced = metadata && !custom && !ref.namespace ? Object.keys(asObject(given)) : [];
  const path =
    Object.keys(ref).find((key) => key !== 'namespace' && isMisspelt(key)) ??
    misplaced.find((key) => dig(given, key) && isNearMiss(key));
  if (path === undefined) return;
  throw new ValidationError({ kind, name: asText(ref.name) }, [
    { path, message: `unknown field; did you mean "${metadata ? 'metadata.' : ''}namespace"?` },
  ]);
}

/** For a call that writes or deletes. A manifest may have an empty namespace, as with kubectl, and is not checked here. */
export function checkReference(kind: KindOfReference, given: unknown): void {
  refuseMisspeltNamespace(kind, given);
  const metadata = dig(given, 'metadata');
  const { name, namespace } = asObject(metadata ?? given);
  if (!kind.namespaced || (namespace !== '' && namespace !== null)) return;
  throw new ValidationError({ kind: kind.kind, name: asText(name) }, [
    {
      path: metadata ? 'metadata.namespace' : 'namespace',
      message: "is empty; give it a value, or leave it out for the connection's",
    },
  ]);
}

/** Escaping is not enough for these: the server would take them for the collection, or for another path. */
export function pathSegment(target: Target, field: 'name' | 'namespace', value: unknown): string {
  if (typeof value === 'string' && !/^\.{0,2}$|[/%]/.test(value) && value.isWellFormed()) return value;
  const isMissing = value === undefined || value === null || value === '';
  const message = isMissing
    ? 'is required'
    : typeof value === 'string'
      ? `${JSON.stringify(value)} may not be "." or "..", or hold "/" or "%"`
      : 'must be a string; put it in quotes';
  throw new ValidationError(target, [{ path: `metadata.${field}`, message }]);
}
