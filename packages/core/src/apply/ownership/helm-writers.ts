// Helm's command writes as `helm`, but a program that is built on its library writes under a name of its own.
import { dig } from '../../util/json.ts';
import type { ManagedFieldsEntry, WireObject } from '../../util/object.ts';

const RELEASE_NAME = 'meta.helm.sh/release-name';
const MANAGED_BY = 'app.kubernetes.io/managed-by';

/** People mark an object for Helm with kubectl, and Kubernetes copies the marks of a workload to what it makes. */
const onlyCopiesMarks = ({ manager = '' }: ManagedFieldsEntry) => /^(kubectl|oc$|kube-)/.test(manager);

/** The managers that gave an object Helm's marks. The label counts only for want of the annotation: charts set it too. */
export function helmWriters({ metadata }: WireObject): string[] {
  const owning = (map: string, key: string) =>
    (metadata.managedFields ?? [])
      .filter((entry) => !onlyCopiesMarks(entry) && dig(entry.fieldsV1, 'f:metadata', `f:${map}`, `f:${key}`))
      .flatMap(({ manager }) => manager ?? []);
  const annotating = owning('annotations', RELEASE_NAME);
  return annotating.length || dig(metadata, 'labels', MANAGED_BY) !== 'Helm'
    ? annotating
    : owning('labels', MANAGED_BY);
}
