import type { Kind, Target } from '../../../index.ts';
import { asList, asObject, asText, dig, isObject, type JsonObject } from '../../../util/json.ts';
import type { AdmissionOperation, AdmissionUser } from './types.ts';

export interface AdmissionRequest {
  operation: AdmissionOperation;
  /** In a `DELETE`, the stored one. */
  object: JsonObject;
  old: JsonObject | undefined;
  user: AdmissionUser;
  dryRun: boolean;
  target: Target;
}

/** The request of a review, unless it is not about an object of this kind and version. */
export function readRequest(kind: Kind, request: JsonObject): AdmissionRequest | undefined {
  const { operation, oldObject } = request;
  const sent = asObject(request.kind);
  if (sent.group !== kind.group || sent.version !== kind.version || sent.kind !== kind.kind) return undefined;
  if (operation !== 'CREATE' && operation !== 'UPDATE' && operation !== 'DELETE') return undefined;
  const object = operation === 'DELETE' ? oldObject : request.object;
  if (!isObject(object)) return undefined;

  const userInfo = asObject(request.userInfo);
  const name = asText(dig(object, 'metadata', 'name')) || asText(dig(object, 'metadata', 'generateName'));
  return {
    operation,
    object,
    old: isObject(oldObject) ? oldObject : undefined,
    user: { ...userInfo, username: asText(userInfo.username) ?? '', groups: asList(userInfo.groups) as string[] },
    dryRun: request.dryRun === true,
    target: { kind: kind.kind, namespace: kind.namespaced ? asText(request.namespace) : undefined, name },
  };
}
