import { KEEP, readAnnotation } from './annotations.ts';
import { asList, asText, dig } from './json.ts';
import type { WireObject } from './object.ts';

const is = (wanted: string) => (value: string) => value.trim().toLowerCase() === wanted;

/** How each tool spells "do not delete". */
const MARKS: Record<string, (value: string) => boolean> = {
  // Whoever wrote a value that we cannot read did not mean "delete".
  [KEEP]: (value) => value !== 'false',
  'helm.sh/resource-policy': is('keep'),
  'cli-utils.sigs.k8s.io/on-remove': is('keep'),
  'client.lifecycle.config.k8s.io/deletion': is('detach'),
  'kustomize.toolkit.fluxcd.io/prune': is('disabled'),
  'argocd.argoproj.io/sync-options': (value) => /(^|,)\s*(prune|delete)\s*=\s*(false|confirm)\s*(,|$)/i.test(value),
  'kapp.k14s.io/delete-strategy': is('orphan'),
};

/** Their controllers copy the annotations of the workload to them, and never take one off again. */
const hasCopiedAnnotations = ({ apiVersion, kind, metadata }: WireObject) =>
  apiVersion.startsWith('apps/') &&
  ['ReplicaSet', 'ControllerRevision'].includes(kind) &&
  asList(metadata.ownerReferences).some((owner) => dig(owner, 'controller'));

/** The annotation or label that says not to delete the object. */
export function findKeepMark(object: WireObject): string | undefined {
  if (hasCopiedAnnotations(object)) return undefined;
  return Object.entries(MARKS).find(([name, saysKeep]) => {
    const values = [readAnnotation(object, name), asText(dig(object, 'metadata', 'labels', name))];
    return values.some((value) => value !== undefined && saysKeep(value));
  })?.[0];
}
