import { ValidationError } from '../util/errors.ts';
import { asObject, asText, dig, isObject, type JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { identityProblems } from '../schema/identity.ts';
import { toPlain } from '../util/plain.ts';
import { toProblem, unknownFields, type FieldProblem } from '../schema/unknown-fields.ts';
import { padMicroTimes } from './micro-time.ts';
import type { Call, Resource } from './resource.ts';
import { foldStringData } from '../util/secrets.ts';
import { isSecret } from '../util/secret-keys.ts';

function refuse(resource: Resource, input: unknown, problems: FieldProblem[]): void {
  if (!problems.length) return;
  const target = resource.target({ name: asText(dig(input, 'metadata', 'name')) });
  throw new ValidationError(
    target,
    problems.map((problem) => toProblem(resource.kind, problem)),
  );
}

/** The caller's object, or part of one, as a plain copy that has been checked. */
export function checkedCopy(resource: Resource, input: unknown): JsonObject {
  if (!isObject(input)) throw new ValidationError(resource.target(), [{ path: '', message: 'expected an object' }]);
  const { plain: wire, problems } = toPlain(input);
  refuse(resource, input, problems);
  refuse(resource, input, identityProblems(resource.kind, wire));
  padMicroTimes(resource.kind, wire);
  return isSecret(resource.kind)
    ? foldStringData(wire, resource.target({ name: asText(dig(wire, 'metadata', 'name')) }))
    : wire;
}

const MAX_REMEMBERED_SECRETS = 200;

export function rememberSecret(remembered: Map<string, WireObject>, secret: WireObject): void {
  const key = `${secret.metadata.namespace}/${secret.metadata.name}`;
  remembered.delete(key);
  remembered.set(key, secret);
  if (remembered.size > MAX_REMEMBERED_SECRETS) remembered.delete(remembered.keys().next().value ?? '');
}

/** The caller's object made ready to send: apiVersion, kind and namespace filled in, and its address checked. */
export function prepare(resource: Resource, input: unknown, call: Call): WireObject {
  const { apiVersion, kind, metadata: given, ...content } = checkedCopy(resource, input);
  const { name, namespace, ...rest } = asObject(given);
  const mayBeUnnamed = Boolean(rest.generateName) || !resource.kind.verbs.includes('get');
  // A misspelt `name` or `metadata` is the cause, and "name is required" only its effect.
  if (!name && !mayBeUnnamed) refuse(resource, input, unknownFields(resource.kind, { ...content, metadata: rest }));
  const address =
    !name && mayBeUnnamed
      ? { namespace: resource.namespaceFor(namespace, undefined, call) }
      : resource.address({ name, namespace }, call);
  const metadata = {
    ...(address.name && { name: address.name }),
    ...(address.namespace && { namespace: address.namespace }),
    ...rest,
  };
  const prepared = { apiVersion: resource.apiVersion, kind: resource.kind.kind, metadata, ...content };
  if (isSecret(resource.kind)) rememberSecret(resource.session.appliedSecrets, prepared);
  return prepared;
}
