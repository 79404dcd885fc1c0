// The writes, by the merge with which the client predicts those of a real server.
import { CONTENT_TYPES } from '../api/write.ts';
import { threeWayMerge } from '../apply/merge/merge.ts';
import { declaredFields, valueForMember } from '../apply/ownership/field-set.ts';
import { isOwnApply, sortEntries, toOwners } from '../apply/ownership/managed-fields.ts';
import type { Request } from '../connection/transport.ts';
import { formatApiVersion, type Kind } from '../schema/kind.ts';
import { SERVER_METADATA, withoutStatus } from '../util/content.ts';
import { isLeaf, readFieldSet, type FieldSet } from '../util/field-sets.ts';
import { asObject, dig, omit, sameJson, withoutUndefined } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { timestamp } from '../util/time.ts';
import { admit, refuseUnknownFields } from './admit.ts';
import { Refusal, unsupported } from './refusal.ts';
import type { Store } from './store.ts';

export interface Write {
  kind: Kind;
  namespace: string | undefined;
  live: WireObject | undefined;
  subresource: string | undefined;
  request: Request;
}

const NO_SCHEMA = { root: '', definitions: {} };

function checkPreconditions({ metadata }: WireObject, given: unknown): void {
  const { uid = metadata.uid, resourceVersion = metadata.resourceVersion } = asObject(given);
  if (uid !== metadata.uid) throw new Refusal(409, 'Conflict', 'Precondition failed: the UID differs');
  if (resourceVersion !== metadata.resourceVersion)
    throw new Refusal(409, 'Conflict', 'the object has been modified: its ResourceVersion differs');
}

/** A manager loses the fields that another changes. */
function unchangedIn(set: FieldSet, before: unknown, after: unknown): FieldSet {
  const kept = Object.entries(set).flatMap(([member, inner]): [string, FieldSet][] => {
    if (member === '.') return after === undefined ? [] : [[member, inner]];
    const [old, value] = [before, after].map((side) => valueForMember(side, member));
    if (isLeaf(inner)) return sameJson(old, value) ? [[member, inner]] : [];
    const below = unchangedIn(inner, old, value);
    return Object.keys(below).length ? [[member, below]] : [];
  });
  return Object.fromEntries(kept);
}

/** Every apply is taken to be forced. */
async function apply({ kind, live, subresource, request }: Write, body: WireObject): Promise<WireObject> {
  const manager = String(request.query?.fieldManager);
  const content = subresource ? body : withoutStatus(kind, body);
  const declared = { ...content, metadata: omit(body.metadata, SERVER_METADATA) };
  const owners = live && toOwners(sortEntries(live, [manager], subresource));
  const { merged } = threeWayMerge(kind.schema, live ?? {}, declared, { ...owners, storesNull: true });
  const object = await admit(kind, live, merged as WireObject, subresource !== undefined);
  const others = (live?.metadata.managedFields ?? [])
    .filter((entry) => !isOwnApply(entry, [manager]) || entry.subresource !== subresource)
    .map((entry) => ({ ...entry, fieldsV1: unchangedIn(readFieldSet(entry.fieldsV1), live, object) }));
  const fieldsV1 = declaredFields(kind.schema, declared);
  const own = withoutUndefined({ manager, operation: 'Apply', apiVersion: body.apiVersion, subresource, fieldsV1 });
  const managedFields = [...others, own].filter((entry) => !isLeaf(entry.fieldsV1));
  return withMetadata(object, {
    managedFields: managedFields.toSorted((a, b) => String(a.manager).localeCompare(String(b.manager))),
  });
}

function toStored(write: Write, body: WireObject): Promise<WireObject> {
  const { kind, live, subresource, request } = write;
  const { method, contentType } = request;
  if (contentType === CONTENT_TYPES.apply) return apply(write, body);
  const schema = contentType === CONTENT_TYPES.strategic ? kind.schema : NO_SCHEMA;
  const merged = method === 'PATCH' ? (threeWayMerge(schema, live ?? {}, body, {}).merged as WireObject) : body;
  return admit(kind, live, merged, subresource !== undefined);
}

/** A create, an update or a patch. */
export async function write(store: Store, given: Write): Promise<WireObject> {
  const { kind, namespace, live, request } = given;
  if (request.contentType === CONTENT_TYPES.json) throw unsupported('A JSON patch');
  const sent = request.body as WireObject;
  const { generateName, name = live?.metadata.name ?? `${String(generateName)}${store.version}` } = asObject(
    sent.metadata,
  );
  const metadata = withoutUndefined({ ...sent.metadata, name: name as string, namespace });
  const body = { ...sent, apiVersion: formatApiVersion(kind), kind: kind.kind, metadata };
  if (live && request.method === 'POST') throw new Refusal(409, 'AlreadyExists', `"${metadata.name}" already exists`);
  if (live) checkPreconditions(live, metadata);
  else if (metadata.uid) throw new Refusal(409, 'Conflict', 'Precondition failed: no object has that UID');
  refuseUnknownFields(kind, body);
  const object = await toStored(given, body);
  return request.query?.dryRun || sameJson(object, live) ? object : store.put(live, object);
}

/** Nothing collects its dependents. */
export function remove(store: Store, live: WireObject, { body, query }: Request): object {
  checkPreconditions(live, dig(body, 'preconditions'));
  const { name, uid, finalizers, deletionTimestamp } = live.metadata;
  const leaving = withMetadata(live, { deletionTimestamp: timestamp() });
  const after = query?.dryRun || deletionTimestamp ? live : store.put(live, leaving);
  return finalizers?.length ? after : { kind: 'Status', metadata: {}, status: 'Success', details: { name, uid } };
}
