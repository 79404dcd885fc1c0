import { withoutSchema } from '../api/discovery.ts';
import { PAGE_SIZE, readPage } from '../api/list.ts';
import { Resource, type Call } from '../api/resource.ts';
import { asText, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { absentIfForbidden } from './states.ts';
import { pending, READY, type Verdict } from './verdict.ts';

const READABLE = { version: 'v1', verbs: ['get', 'list'], subresources: [] };
const STORAGE_CLASS = withoutSchema({
  ...READABLE,
  group: 'storage.k8s.io',
  kind: 'StorageClass',
  plural: 'storageclasses',
  namespaced: false,
});
const EVENT = withoutSchema({ ...READABLE, group: '', kind: 'Event', plural: 'events', namespaced: true });

/** Set once a pod has been scheduled, or a volume has been asked for. */
const UNDER_WAY = /^volume\.(beta\.)?kubernetes\.io\/(selected-node|storage-provisioner)$/;

/** A claim that nothing has begun to bind. */
export const isUnboundClaim = (kind: Kind, object: WireObject): boolean =>
  formatGroupKind(kind) === 'PersistentVolumeClaim' &&
  dig(object, 'status', 'phase') === 'Pending' &&
  !dig(object, 'spec', 'volumeName') &&
  !object.metadata.deletionTimestamp &&
  !Object.keys(object.metadata.annotations ?? {}).some((key) => UNDER_WAY.test(key));

/** Of several default classes, Kubernetes takes the newest. */
async function defaultClass(classes: Resource, call: Call): Promise<WireObject | undefined> {
  const { items } = await readPage(classes, { address: {} }, { limit: PAGE_SIZE }, call);
  const isDefault = ({ metadata: { annotations = {} } }: WireObject) =>
    ['storageclass.kubernetes.io', 'storageclass.beta.kubernetes.io'].some(
      (prefix) => annotations[`${prefix}/is-default-class`] === 'true',
    );
  const created = ({ metadata }: WireObject) => Date.parse(String(metadata.creationTimestamp));
  return items.filter(isDefault).sort((a, b) => created(b) - created(a))[0];
}

async function byClass({ session }: Resource, name: string | undefined, call: Call): Promise<Verdict> {
  const classes = new Resource(session, STORAGE_CLASS);
  const found = await (name ? classes.find({ name }, call) : defaultClass(classes, call));
  if (found) return found.volumeBindingMode === 'WaitForFirstConsumer' ? READY : pending('it is Pending, not Bound');
  const missing = name ? `StorageClass ${name}` : 'default StorageClass';
  return { ...pending(`it is Pending, not Bound, and there is no ${missing}`), recheck: true };
}

/** The volume controller says why a claim waits in an event, which a namespace's users may usually read. */
async function byEvents({ session }: Resource, { metadata }: WireObject, call: Call): Promise<Verdict> {
  const scope = { address: { namespace: metadata.namespace }, fieldSelector: `involvedObject.uid=${metadata.uid}` };
  const { items } = await readPage(new Resource(session, EVENT), scope, { limit: PAGE_SIZE }, call);
  if (items.some(({ reason }) => reason === 'WaitForFirstConsumer')) return READY;
  const message = asText(items.at(-1)?.message);
  return { ...pending(`it is Pending, not Bound${message ? `: ${message}` : ''}`), recheck: true };
}

/** A claim whose class binds for the first consumer is as ready as it can be until a pod uses it. */
export async function unboundClaimVerdict(
  resource: Resource,
  claim: WireObject,
  call: Call,
): Promise<Verdict | undefined> {
  const name =
    claim.metadata.annotations?.['volume.beta.kubernetes.io/storage-class'] ??
    asText(dig(claim, 'spec', 'storageClassName'));
  if (name === '') return undefined;
  const verdict =
    (await byClass(resource, name, call).catch(absentIfForbidden)) ??
    (await byEvents(resource, claim, call).catch(absentIfForbidden));
  if (verdict || !name) return verdict;
  const message = `it is Pending and no volume has been asked for, so it is taken to wait for its first consumer; to be sure, allow a get of StorageClass ${name}`;
  return { ...pending('it is Pending, not Bound'), caveat: { type: 'assumedReady', message } };
}
