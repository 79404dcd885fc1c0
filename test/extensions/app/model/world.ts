// What is in the cluster, and what Kubernetes is going to delete. None of this uses the product's code.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { namespace, PART_OF } from '../apps.ts';
import { KEEP_MARKS } from './cast.ts';

export const FINALIZER = 'example.com/hold';

export const nameOf = (object) => `${object.kind}/${object.metadata?.name ?? object.name}`;
export const isNamedAs = (object) => (other) => nameOf(other) === nameOf(object);
export const ownersOf = ({ metadata }) => metadata.ownerReferences ?? [];
export const isGoing = ({ metadata }) => metadata.deletionTimestamp !== undefined;
export const isHeld = ({ metadata }) => metadata.finalizers?.includes(FINALIZER) ?? false;
export const isMember = ({ metadata }) => metadata.labels?.[PART_OF] !== undefined;
export const isKept = ({ metadata }) => KEEP_MARKS.some(([key, value]) => metadata.annotations?.[key] === value);
export const ordinalOf = ({ metadata }) => Number(/^data-db-(\d)$/.exec(metadata.name)?.[1]);

export const contains = (outer, inner) =>
  outer.kind === 'Namespace'
    ? inner.metadata.namespace === outer.metadata.name
    : outer.kind === 'CustomResourceDefinition' && inner.kind === 'Widget';

function collectionOf({ apiVersion, kind, metadata: { namespace } }) {
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase()}s`;
}
export const pathOf = (object) => `${collectionOf(object)}/${object.metadata.name}`;

/** The uids of all that is being deleted, or will be once finalizers and the garbage collector have run. */
export function doomedIn(objects, isAlsoDeleted = () => false) {
  const doomed = new Set();
  const isLost = ({ uid }) => doomed.has(uid) || !objects.some(({ metadata }) => metadata.uid === uid);
  const isDoomed = (object) =>
    isGoing(object) ||
    isAlsoDeleted(object) ||
    (ownersOf(object).length > 0 && ownersOf(object).every(isLost)) ||
    objects.some((outer) => contains(outer, object) && isLost(outer.metadata));
  for (let known = -1; known < doomed.size;) {
    known = doomed.size;
    for (const { metadata } of objects.filter(isDoomed)) doomed.add(metadata.uid);
  }
  return doomed;
}

/** Whether the StatefulSet controller has yet to make or delete a pod, or to change the owners of a claim. */
function isScaling(set, objects) {
  const { uid, generation } = set.metadata;
  const isOwned = (object) => ownersOf(object).some((owner) => owner.uid === uid);
  const ownsClaims = set.spec.persistentVolumeClaimRetentionPolicy.whenDeleted === 'Delete';
  return (
    set.status.observedGeneration !== generation ||
    objects.filter((pod) => pod.kind === 'Pod' && isOwned(pod)).length !== set.spec.replicas ||
    objects.some((claim) => ordinalOf(claim) < set.spec.replicas && isOwned(claim) !== ownsClaims)
  );
}

export function worldOf(access, { home, side, group }) {
  const ca = readFileSync(access.certificateAuthority);

  /** Undefined if the server refuses, as it may when an object has just gone. */
  async function send(method, path, body) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const text = body ? JSON.stringify(body) : '';
    const headers = { authorization: `Bearer ${access.token}`, 'content-type': type, 'content-length': text.length };
    const [response] = await once(request(access.server + path, { method, headers, ca }).end(text), 'response');
    if (response.statusCode < 300) return json(response);
    response.resume();
    return response.statusCode === 429 || response.statusCode >= 500
      ? sleep(100).then(() => send(method, path, body))
      : undefined;
  }

  async function list(apiVersion, kind, namespace) {
    const { items = [] } = (await send('GET', collectionOf({ apiVersion, kind, metadata: { namespace } }))) ?? {};
    // Kubernetes puts one ConfigMap in every namespace, in its own time.
    return items
      .filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt')
      .map((item) => ({ apiVersion, kind, ...item }));
  }

  async function read() {
    const found = await Promise.all([
      ...[home, side].flatMap((namespace) => [
        send('GET', `/api/v1/namespaces/${namespace}`),
        list('v1', 'ConfigMap', namespace),
        list('v1', 'PersistentVolumeClaim', namespace),
        list(`${group}/v1`, 'Widget', namespace),
      ]),
      send('GET', `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.${group}`),
      send('GET', `/api/v1/persistentvolumes/${home}-volume`),
      ...['Deployment', 'StatefulSet'].map((kind) => list('apps/v1', kind, home)),
      list('batch/v1', 'Job', home),
    ]);
    // Last, so that a pod which owns a claim and is not listed has gone.
    return [...found.flat().filter(Boolean), ...(await list('v1', 'Pod', home))];
  }

  const create = (object) => send('POST', collectionOf(object), object);
  const patch = (object, changes) => send('PATCH', pathOf(object), changes);
  const remove = (object) =>
    send('DELETE', pathOf(object), { propagationPolicy: 'Background', preconditions: { uid: object.metadata.uid } });

  /** Does what the garbage collector would, which takes half a minute to notice a new kind. True if there was work. */
  async function hasten(object, objects) {
    const owners = ownersOf(object).filter(({ uid }) => objects.some(({ metadata }) => metadata.uid === uid));
    const hasLostOwner = owners.length < ownersOf(object).length;
    if (isGoing(object)) return ![object, ...objects.filter((inner) => contains(object, inner))].some(isHeld);
    if ((hasLostOwner && !owners.length) || objects.some((outer) => contains(outer, object) && isGoing(outer)))
      await remove(object);
    else if (hasLostOwner)
      await patch(object, { metadata: { resourceVersion: object.metadata.resourceVersion, ownerReferences: owners } });
    else if (object.kind === 'StatefulSet' && isScaling(object, objects))
      // Its controller does not watch claims.
      await patch(object, { metadata: { annotations: { 'example.com/nudged': `${Date.now()}` } } });
    else return false;
    return true;
  }

  /** The objects, once nothing more happens to them by itself, or to those that are awaited. */
  async function settle(isAwaited = () => true) {
    for (let round = 1; ; round++) {
      const objects = await read();
      const isBusy = await Promise.all(objects.map((object) => isAwaited(object) && hasten(object, objects)));
      if (!isBusy.includes(true)) return objects;
      if (round === 200)
        throw new Error(`These never came to rest: ${objects.filter((_, at) => isBusy[at]).map(nameOf)}`);
      await sleep(Math.min(round * 30, 600));
    }
  }

  /** The same, with the application's namespace, which a removal may have deleted. */
  async function settleWithHome() {
    const objects = await settle();
    if (objects.some(({ metadata }) => metadata.name === home)) return objects;
    const made = await create(namespace(home));
    // No pod is admitted without it.
    await create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: home } });
    return [...objects, made];
  }

  return { send, read, create, patch, remove, settle, settleWithHome };
}
