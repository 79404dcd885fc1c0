// Owner references, by the rules of the garbage collector.
import { ConflictError, ValidationError, type Casing, type Target } from '../../../index.ts';
import { splitApiVersion } from '../../../spec.ts';
import { asList } from '../../../util/json.ts';
import { withMetadata, type WireObject } from '../../../util/object.ts';
import { describeTarget } from '../../../util/text.ts';

interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

export const toTarget = ({ apiVersion, kind, metadata: { namespace, name } }: WireObject): Target => ({
  apiVersion,
  kind,
  namespace,
  name,
});

export const ownersOf = ({ metadata }: WireObject): OwnerReference[] =>
  asList(metadata.ownerReferences) as OwnerReference[];

export const controllingOwner = (child: WireObject): OwnerReference | undefined =>
  ownersOf(child).find(({ controller }) => controller);

export const isReferenceTo = ({ group, kind }: { group: string; kind: string }, owner: OwnerReference): boolean =>
  owner.kind === kind && splitApiVersion(owner.apiVersion).group === group;

/** Refuses a reference that the garbage collector would not honour: it would delete such a child at once, or never. */
export function withOwner(child: WireObject, owner: WireObject, casing: Casing): WireObject {
  const refusal = (path: string, message: string) => new ValidationError(toTarget(child), [{ path, message }]);
  const { name, namespace, uid } = owner.metadata;
  const ownerName = describeTarget(toTarget(owner));
  const remedy = 'write it with cluster.api, and remove it in a finalizer';
  if (!child.metadata.name)
    throw refusal('metadata.name', 'is required: with generateName, every reconcile would make another');
  if (namespace && !child.metadata.namespace)
    throw refusal('', `is cluster-scoped, so ${ownerName} cannot own it; ${remedy}`);
  if (namespace && child.metadata.namespace !== namespace)
    throw refusal('metadata.namespace', `is not that of ${ownerName}, which so cannot own it; ${remedy}`);
  const reference = {
    apiVersion: owner.apiVersion,
    kind: owner.kind,
    name,
    uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  const others = ownersOf(child).filter((other) => other.uid !== uid);
  if (others.some(({ controller }) => controller))
    throw refusal(
      casing === 'snake' ? 'metadata.owner_references' : 'metadata.ownerReferences',
      `names another controlling owner than ${ownerName}`,
    );
  return withMetadata(child, { ownerReferences: [...others, reference] });
}

export const conflict = (live: WireObject, why: string): ConflictError =>
  new ConflictError(toTarget(live), { code: 409, reason: 'Conflict' }, why);

export function refuseForeign(live: WireObject, owner: WireObject): void {
  if (live.metadata.uid === owner.metadata.uid) throw conflict(live, 'it cannot be its own child');
  const other = controllingOwner(live);
  if (!other || other.uid === owner.metadata.uid) return;
  const isEarlier = other.kind === owner.kind && other.name === owner.metadata.name;
  throw conflict(
    live,
    isEarlier
      ? `it is the child of an earlier ${other.kind} ${other.name}, and the garbage collector has yet to delete it`
      : `${other.kind} ${other.name} controls it, and an object has only one controlling owner; give the child another name`,
  );
}
