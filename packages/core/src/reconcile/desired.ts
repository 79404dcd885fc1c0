import { prepare } from '../api/prepare.ts';
import type { Call, Resource } from '../api/resource.ts';
import { ValidationError } from '../errors.ts';
import { asList, asObject, dig, isObject, omit } from '../json.ts';
import { LAST_APPLIED, type WireObject } from '../object.ts';
import { groupKindOf, type Kind } from '../schema/kind.ts';
import { toProblem } from '../schema/unknown-fields.ts';
import { findingsOf } from '../schema/validate.ts';
import type { EnsureOptions } from '../types.ts';
import { describeTarget } from '../wording.ts';
import { SERVER_METADATA, withoutStatus } from './content.ts';
import { withHashedName } from './hash.ts';

const saysSomething = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).some(saysSomething) : Boolean(value);

/** A controller writes the rules of such a role, and would undo ours on every run. */
export const isAggregatedRole = (kind: Kind, object: WireObject): boolean =>
  groupKindOf(kind) === 'ClusterRole.rbac.authorization.k8s.io' && isObject(object.aggregationRule);

/** What the caller declares. What the server owns is left out, so that an object read from it can be passed back. */
export function desiredOf(
  resource: Resource,
  input: unknown,
  { appendHash }: { appendHash?: boolean | undefined },
  call: Call,
): WireObject {
  const { kind } = resource;
  const given = prepare(resource, input, call);
  const metadata = omit(given.metadata, SERVER_METADATA);
  if (dig(metadata, 'annotations', LAST_APPLIED) !== undefined)
    metadata.annotations = omit(asObject(metadata.annotations), [LAST_APPLIED]);
  const desired = { ...withoutStatus(kind, given), metadata } as WireObject;
  if (isAggregatedRole(kind, desired)) delete desired.rules;

  const ignore = (field: string, why: string) =>
    given.metadata.uid ?? call.warn(`${describeTarget(resource.target(given.metadata))}: ${field} is ignored; ${why}`);
  if (!desired.status && saysSomething(given.status)) ignore('status', 'it is written through the status subresource');
  if (!desired.rules && asList(given.rules).length) ignore('rules', 'an aggregated role gets them from its controller');
  return appendHash ? withHashedName(kind, desired) : desired;
}

/** The `validate` option of `ensure`. */
export async function validateDesired(
  resource: Resource,
  desired: WireObject,
  option: EnsureOptions['validate'],
  call: Call,
  schemaFrom?: Kind,
): Promise<void> {
  if (!option) return;
  const { strict = true, onProblem = 'fail' } = option === true ? {} : option;
  const kind = { ...(schemaFrom ?? (await resource.described(call.signal))), casing: resource.kind.casing };
  const problems = (await findingsOf(kind, desired, strict)).map((finding) => toProblem(kind, finding));
  const target = resource.target(desired.metadata);
  if (problems.length && onProblem === 'fail') throw new ValidationError(target, problems);
  for (const { path, message } of problems) call.warn(`${describeTarget(target)}: ${path}: ${message}`);
}
