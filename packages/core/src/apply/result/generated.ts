// What Kubernetes and its controllers give each new object is no change of one that is recreated. What others depend on
// is, such as the address of a Service or the volume of a claim.
import { formatGroupKind, type KindInfo } from '../../schema/kind.ts';
import {
  asList,
  asObject,
  asText,
  dig,
  isObject,
  omit,
  parseJson,
  stringifyJson,
  type JsonObject,
} from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { fieldsOwnedBy } from '../../util/field-sets.ts';
import { isKubernetesOwn } from '../ownership/managed-fields.ts';

type GroupKind = Pick<KindInfo, 'group' | 'kind'>;

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((label) => [label, `batch.kubernetes.io/${label}`]);
const TOKEN_VOLUME = /^kube-api-access-[a-z\d]{5}$/;

/** A copy less some keys at a path, and less each map that this empties. */
function without(object: JsonObject, [step, ...rest]: string[], keys: string[]): JsonObject {
  if (step === undefined) return omit(object, keys);
  const inner = object[step];
  if (!isObject(inner) || !keys.length) return object;
  const left = without(inner, rest, keys);
  return Object.keys(left).length ? { ...object, [step]: left } : omit(object, [step]);
}

function withoutJobSelector(job: JsonObject): JsonObject {
  if (dig(job, 'spec', 'manualSelector')) return job;
  // A Job with no labels gets those of its pods.
  const places = ['metadata.labels', 'spec.selector.matchLabels', 'spec.template.metadata.labels'];
  return places.reduce((object, place) => without(object, place.split('.'), JOB_LABELS), job);
}

const tokenVolumeOf = (pod: JsonObject) =>
  asList(dig(pod, 'spec', 'volumes'))
    .map((volume) => asText(dig(volume, 'name')) ?? '')
    .find((name) => TOKEN_VOLUME.test(name));

/** The volume of a pod's token has a random name. */
function withTokenVolumeOf(other: JsonObject, pod: JsonObject): JsonObject {
  const [own, wanted] = [pod, other].map(tokenVolumeOf);
  return own && wanted ? asObject(parseJson(stringifyJson(pod).replaceAll(`"${own}"`, `"${wanted}"`))) : pod;
}

/** The old object less what it has got since it was created, and the new one will get in its turn. */
function asWhenNew(kind: GroupKind, old: WireObject, created: JsonObject): JsonObject {
  const entries = old.metadata.managedFields?.filter((entry) => !isKubernetesOwn(entry));
  const onlyInOld = (path: string[]) =>
    Object.keys(asObject(dig(old, ...path))).filter((key) => dig(created, ...path, key) === undefined);
  let rest = 'status' in created ? old : omit(old, ['status']);
  // With no record of who set what, any of it may be somebody's work.
  if (!entries) return rest;

  const written = fieldsOwnedBy(entries);
  const isWritten = (...path: string[]) => dig(written, ...path.map((step) => `f:${step}`)) !== undefined;
  for (const path of [
    ['metadata', 'labels'],
    ['metadata', 'annotations'],
  ])
    rest = without(
      rest,
      path,
      onlyInOld(path).filter((key) => !isWritten(...path, key)),
    );
  if (formatGroupKind(kind) === 'Pod' && onlyInOld(['spec']).includes('nodeName') && !isWritten('spec', 'nodeName'))
    rest = without(rest, ['spec'], ['nodeName']);

  // Controllers add their finalizers by an update, under any name.
  const applied = fieldsOwnedBy(entries.filter(({ operation }) => operation === 'Apply'));
  const finalizers = asList(old.metadata.finalizers).filter(
    (name) =>
      asList(dig(created, 'metadata', 'finalizers')).includes(name) ||
      dig(applied, 'f:metadata', 'f:finalizers', `v:${stringifyJson(name)}`),
  );
  return {
    ...rest,
    metadata: { ...omit(asObject(rest.metadata), ['finalizers']), ...(finalizers.length && { finalizers }) },
  };
}

/** An object and the one that takes its place, as they are to be compared. */
export function withoutGenerated(kind: GroupKind, old: JsonObject, created: JsonObject): JsonObject[] {
  const before = asWhenNew(kind, old as WireObject, created);
  if (formatGroupKind(kind) === 'Job.batch') return [before, created].map(withoutJobSelector);
  return [before, formatGroupKind(kind) === 'Pod' ? withTokenVolumeOf(before, created) : created];
}
