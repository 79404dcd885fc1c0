// Stands in for the dry run of a write, and only reads. The strategies above it run as they do for a server.
import type { Call, Resource } from '../../api/resource.ts';
import { errorFor, parseStatus, plainError } from '../../api/status-errors.ts';
import type { Written } from '../../api/write.ts';
import { formatGroupKind, type Kind } from '../../schema/kind.ts';
import { toProblem, unknownFields, type FieldProblem } from '../../schema/unknown-fields.ts';
import { validateWire } from '../../schema/validate.ts';
import { GENERATE } from '../../util/annotations.ts';
import { InvalidError, UnknownFieldError } from '../../util/errors.ts';
import { asObject, dig, omit } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { SharedLookups } from '../../util/shared-lookups.ts';
import { formatPath } from '../../util/text.ts';
import { fieldsOwnedBy } from '../../util/field-sets.ts';
import { sortEntries } from '../ownership/managed-fields.ts';
import { withoutHeldPorts } from '../recreate/service-allocations.ts';
import { asStored } from './as-stored.ts';
import { afterChangeOfType } from './change-of-type.ts';
import { changedImmutableFields } from './immutable.ts';

/** The part of an attempt that is used here. */
interface Trial {
  resource: Resource;
  options: { namespaces?: SharedLookups<unknown> | undefined };
  call: Call;
}

/** A namespace that we may not read is taken to be there. */
async function refuseMissingNamespace({ resource, options, call }: Trial, { metadata }: WireObject): Promise<void> {
  const { namespace } = metadata;
  if (!namespace) return;
  const { namespaces = new SharedLookups<unknown>() } = options;
  async function read(signal: AbortSignal): Promise<unknown> {
    const path = `/api/v1/namespaces/${encodeURIComponent(namespace ?? '')}`;
    const reply = await resource.session.transport.send({ method: 'GET', path, signal });
    if (reply.status < 300 || reply.status === 403 || reply.status === 404) return reply.body;
    throw plainError({ kind: 'Namespace', name: namespace }, parseStatus(reply));
  }
  const found = await namespaces.get(namespace, read, call.signal);
  const target = resource.target(metadata);
  if (dig(found, 'code') === 404) throw plainError(target, { ...(found as object), code: 404 });
  if (dig(found, 'status', 'phase') !== 'Terminating') return;
  const message = `the namespace ${namespace} is being deleted, and takes no new object`;
  const details = { causes: [{ reason: 'NamespaceTerminating' }] };
  throw plainError(target, { code: 403, reason: 'Forbidden', message, details });
}

/** What is as wrong in the stored object has got past the server before. */
async function newProblems(
  find: (object: WireObject) => FieldProblem[] | Promise<FieldProblem[]>,
  object: WireObject,
  live: WireObject | undefined,
): Promise<FieldProblem[]> {
  const describe = ({ path, message }: FieldProblem) => `${formatPath(path)}: ${message}`;
  const problems = await find(object);
  const old = new Set(live && problems.length ? (await find(live)).map(describe) : []);
  return problems.filter((problem) => !old.has(describe(problem)));
}

async function refuseInvalid(resource: Resource, kind: Kind, object: WireObject, live?: WireObject): Promise<void> {
  const target = resource.target(object.metadata);
  const show = (problems: FieldProblem[]) => problems.map((problem) => toProblem(kind, problem));
  const isRefused = ({ path, tolerated }: FieldProblem) => !tolerated && !String(path.at(-1)).startsWith('$');
  const unknown = await newProblems((one) => unknownFields(kind, one).filter(isRefused), object, live);
  if (unknown.length) throw new UnknownFieldError(target, { code: 400, reason: 'BadRequest' }, show(unknown));
  // The rules of `generate` are ours, and are for the Secret as it is declared. By now it has its values.
  const findInvalid = async (one: WireObject) =>
    (await validateWire(kind, one, false)).filter(({ path }) => path.at(-1) !== GENERATE);
  const invalid = await newProblems(findInvalid, object, live);
  if (invalid.length) throw new InvalidError(target, { code: 422, reason: 'Invalid' }, show(invalid));
}

/** A new Service gets another address, and other ports. */
function withoutAllocations(kind: Kind, old: WireObject): WireObject {
  if (formatGroupKind(kind) !== 'Service') return old;
  return { ...old, spec: omit(asObject(withoutHeldPorts(old, old).spec), ['clusterIP', 'clusterIPs']) };
}

/** Where it takes a stored object's place, it gets the defaults that this has. */
export async function predictCreate(trial: Trial, body: WireObject): Promise<Written> {
  const { resource, call } = trial;
  const kind = await resource.described(call.signal);
  await refuseInvalid(resource, kind, body);
  await refuseMissingNamespace(trial, body);
  const old = call.known?.live;
  return { object: asStored(kind, body, old && withoutAllocations(kind, old)), created: true };
}

/** `merged` is the whole object that is to take the place of `live`. */
export async function predictUpdate({ resource, call }: Trial, live: WireObject, merged: WireObject): Promise<Written> {
  const { session } = resource;
  const kind = await resource.described(call.signal);
  await refuseInvalid(resource, kind, merged, live);
  const owned = fieldsOwnedBy(sortEntries(live, [session.fieldManager]).ours);
  const object = asStored(kind, afterChangeOfType(kind, live, merged), live, owned);
  const causes = changedImmutableFields(kind, live, object).map((field) => ({ field, message: 'field is immutable' }));
  if (!causes.length) return { object, created: false };
  const status = { code: 422, reason: 'Invalid', details: { causes } };
  throw errorFor(kind, resource.target(live.metadata), status, merged, session.wordRemedy);
}
