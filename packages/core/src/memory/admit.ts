// What the API server does to an object before it stores it, as far as a descriptor tells.
import { asStored } from '../apply/local/as-stored.ts';
import { changedImmutableFields } from '../apply/local/immutable.ts';
import type { Kind } from '../schema/kind.ts';
import { childNode, nodeFor, resolveNode, type SchemaNode } from '../schema/node.ts';
import { unknownFields } from '../schema/unknown-fields.ts';
import { validateWire } from '../schema/validate.ts';
import { GENERATE } from '../util/annotations.ts';
import { withoutStatus } from '../util/content.ts';
import { isList, isObject, mapValues, omit, sameJson, withoutUndefined, type JsonObject } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { formatPath } from '../util/text.ts';
import { timestamp } from '../util/time.ts';
import { Refusal } from './refusal.ts';

/** Those of a CRD. The defaults of Kubernetes' own kinds are in its code, and not in their schemas. */
export function withDefaults({ schema, custom }: Kind, object: JsonObject): WireObject {
  function fill(given: SchemaNode | undefined, value: unknown): unknown {
    const node = nodeFor(schema, given, value);
    if (isList(value)) return value.map((item) => fill(node.items, item));
    if (!isObject(value)) return value;
    const defaults = mapValues(node.properties ?? {}, (field) => field.default ?? resolveNode(schema, field).default);
    const filled = { ...withoutUndefined(defaults), ...withoutUndefined(value) };
    return mapValues(filled, (inner, key) => fill(childNode(node, key), inner));
  }
  if (!custom) return object as WireObject;
  return {
    ...(fill({ ref: schema.root }, omit(object, ['metadata'])) as object),
    metadata: object.metadata,
  } as WireObject;
}

export function asCreated(kind: Kind, object: WireObject): WireObject {
  const hasGeneration = kind.custom ?? (kind.group !== '' && object.spec !== undefined);
  const metadata = {
    uid: crypto.randomUUID(),
    creationTimestamp: timestamp(),
    ...(hasGeneration && { generation: 1 }),
  };
  const status = !kind.custom && kind.subresources.includes('status') ? { status: object.status ?? {} } : {};
  return { ...withMetadata(object, metadata), ...status };
}

export function refuseUnknownFields(kind: Kind, body: JsonObject): void {
  const unknown = kind.schema.root ? unknownFields(kind, body).filter(({ tolerated }) => !tolerated) : [];
  const named = unknown.map(({ path }) => `unknown field "${formatPath(path)}"`);
  if (named.length) throw new Refusal(400, 'BadRequest', `strict decoding error: ${named.join(', ')}`);
}

async function refuseInvalid(kind: Kind, object: WireObject, live: WireObject | undefined, isStatus: boolean) {
  const problems = await validateWire(isStatus ? { ...kind, subresources: [] } : kind, object, false);
  const causes = [
    ...problems
      .filter(({ path }) => path.at(-1) !== GENERATE && (!isStatus || path[0] === 'status'))
      .map(({ path, message }) => ({ field: formatPath(path), message })),
    ...(live ? changedImmutableFields(kind, live, object) : []).map((field) => ({
      field,
      message: 'field is immutable',
    })),
  ];
  if (causes.length) throw new Refusal(422, 'Invalid', `${kind.kind} is invalid`, { causes });
}

/** What is stored for a write of `merged`, to the status or to the rest. */
export async function admit(kind: Kind, live: WireObject | undefined, merged: WireObject, isStatus: boolean) {
  const [content = merged, status] = isStatus ? [live, merged.status] : [merged, live?.status];
  const whole = kind.subresources.includes('status') ? withoutUndefined({ ...content, status }) : merged;
  const object = withDefaults(kind, asStored(kind, whole, live));
  if (kind.schema.root) await refuseInvalid(kind, object, live, isStatus);
  if (!live) return asCreated(kind, object);
  const { uid, creationTimestamp, deletionTimestamp, resourceVersion, generation } = live.metadata;
  const specOf = (one: WireObject) => omit(withoutStatus(kind, one), ['metadata']);
  const next = generation && (sameJson(specOf(live), specOf(object)) ? generation : generation + 1);
  const kept = { uid, creationTimestamp, deletionTimestamp, resourceVersion, generation: next };
  return { ...object, metadata: withoutUndefined({ ...object.metadata, ...kept }) };
}
