import type { Query } from '../connection/transport.ts';
import { UnknownFieldError } from '../util/errors.ts';
import { asList, dig, isObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { toProblem, unknownFields } from '../schema/unknown-fields.ts';
import { describeTarget, type FieldPath } from '../util/text.ts';
import type { Address, Call, Resource, ResourceRequest } from './resource.ts';

export const CONTENT_TYPES = {
  apply: 'application/apply-patch+yaml',
  strategic: 'application/strategic-merge-patch+json',
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
};

export interface Write {
  /** A verb, or a type of patch. */
  how: 'create' | 'update' | keyof typeof CONTENT_TYPES;
  body: unknown;
  /** What a JSON patch sets, as an object that can be checked for unknown fields. */
  fields?: unknown;
  subresource?: string | undefined;
  check?: boolean | undefined;
  force?: boolean;
  repeatable?: boolean;
}

export interface Written {
  object: WireObject;
  created: boolean;
}

const valueAt = (value: unknown, path: FieldPath) =>
  path.reduce((at, step) => (typeof step === 'number' ? asList(at)[step] : dig(at, step)), value);

/** Before 1.25 a server drops unknown fields in silence. A dry run shows whether it keeps those that our schema lacks. */
async function refuseDroppedFields(
  resource: Resource,
  address: Address,
  request: ResourceRequest,
  body: unknown,
  call: Call,
): Promise<void> {
  if (!isObject(body)) return;
  const kind = await resource.described(call.signal);
  const unknown = unknownFields(kind, body).filter(
    ({ path, tolerated }) => !tolerated && !String(path.at(-1)).startsWith('$') && valueAt(body, path) !== null,
  );
  if (!unknown.length) return;
  const stored = await resource.request(
    address,
    { ...request, query: { ...request.query, dryRun: 'All' } },
    { ...call, warn() {} },
  );
  const storedKeys = new Set(unknownFields(kind, stored).map(({ path }) => path.at(-1)));
  const dropped = unknown.filter(({ path }) => !storedKeys.has(path.at(-1)));
  // A server also omits a zero value of a field that it does know.
  const isSure = dropped.some(({ path, meant }) => valueAt(body, path) || meant);
  const problems = dropped.map((problem) => toProblem(kind, problem));
  if (isSure)
    throw new UnknownFieldError(
      resource.target(address),
      { code: 400, reason: 'BadRequest', message: 'unknown fields' },
      problems,
    );
  for (const { path } of problems.map(resource.spell))
    call.warn(`${describeTarget(resource.target(address))}: ${path} is an unknown field, and was not stored`);
}

async function warnOfToleratedFields(resource: Resource, address: Address, body: unknown, call: Call): Promise<void> {
  if (resource.kind.kind !== 'CustomResourceDefinition' || !isObject(body)) return;
  const kind = await resource.described(call.signal);
  for (const problem of unknownFields(kind, body).filter(({ tolerated }) => tolerated)) {
    const { path, message } = resource.spell(toProblem(kind, problem));
    call.warn(`${describeTarget(resource.target(address))}: the server drops ${path}: ${message}`);
  }
}

export const writeQuery = ({ session }: Resource, check: boolean | undefined): Query => ({
  fieldManager: session.fieldManager,
  fieldValidation: 'Strict',
  dryRun: check ? 'All' : undefined,
});

/** Creates, updates or patches, never letting a field be dropped in silence. */
export async function write(
  resource: Resource,
  address: Address,
  { how, body, fields = body, subresource, check, force, repeatable }: Write,
  call: Call,
): Promise<Written> {
  const query = { ...writeQuery(resource, check), force };
  const common = { body, query, subresource, repeatable };
  const request: ResourceRequest =
    how === 'create'
      ? { ...common, method: 'POST', toCollection: true }
      : how === 'update'
        ? { ...common, method: 'PUT' }
        : { ...common, method: 'PATCH', contentType: CONTENT_TYPES[how] };
  resource.require(subresource ?? (how === 'create' || how === 'update' ? how : 'patch'));
  if (how !== 'apply' && subresource !== 'scale') await refuseDroppedFields(resource, address, request, fields, call);
  await warnOfToleratedFields(resource, address, fields, call);
  const reply = await resource.send(address, request, call);
  return { object: reply.body as WireObject, created: reply.status === 201 };
}
