// What an object that has not gone may still need.
import { DEPENDS_ON, formatDependency, parseDependency, readAnnotation } from '../util/annotations.ts';
import { controllerFinalizers } from '../util/finalizers.ts';
import { dig, isList, isObject, omit } from '../util/json.ts';
import { CRD, isKind } from './stored.ts';
import type { StoredObject } from './types.ts';

const RBAC = 'rbac.authorization.k8s.io';
const WORKLOADS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'Pod'];
const RIGHTS = ['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map((kind) => `${kind}.${RBAC}`);

/** The kinds that other objects use by their name. */
const USED_BY_NAME = [
  'ConfigMap',
  'Secret',
  'ServiceAccount',
  'Service',
  'PersistentVolumeClaim',
  'PersistentVolume',
  `Role.${RBAC}`,
  `ClusterRole.${RBAC}`,
  'PriorityClass.scheduling.k8s.io',
  'StorageClass.storage.k8s.io',
];

/** The values of `name`, `secretName`, `claimName` and their like, at any depth. */
function* namesIn(value: unknown): Generator<string> {
  if (isList(value)) for (const item of value) yield* namesIn(item);
  for (const [key, inner] of isObject(value) ? Object.entries(value) : []) {
    if (typeof inner === 'string' && /^name$|Name$/.test(key)) yield inner;
    else if (key !== 'metadata') yield* namesIn(inner);
  }
}

/** Whether a CRD's objects have finalizers, or may have to be converted before the server can delete them. */
export function needsControllerToEmpty(container: StoredObject, contents: StoredObject[]): boolean {
  const isConverted = dig(container.live, 'spec', 'conversion', 'strategy') === 'Webhook';
  return isKind(container, CRD) && contents.some(({ live }) => isConverted || controllerFinalizers(live).length);
}

/** Looks up, among the objects that are to go, those that another object needs. */
export class Needs {
  readonly #byAddress: Map<string, StoredObject>;
  readonly #byName: Map<string | undefined, StoredObject[]>;
  /** The workloads, and their rights. */
  readonly controllers: StoredObject[];

  constructor(candidates: StoredObject[]) {
    const address = ({ kind, live: { metadata } }: StoredObject) =>
      formatDependency({ ...kind, namespace: metadata.namespace, name: metadata.name ?? '' });
    this.#byAddress = new Map(candidates.map((one) => [address(one), one]));
    const named = candidates.filter((one) => isKind(one, ...USED_BY_NAME));
    this.#byName = Map.groupBy(named, ({ live }) => live.metadata.name);
    // Any workload may be the one that clears a finalizer, and it needs its rights to do so.
    const workloads = candidates.filter((one) => isKind(one, ...WORKLOADS));
    this.controllers = workloads.length ? candidates.filter((one) => isKind(one, ...WORKLOADS, ...RIGHTS)) : [];
  }

  /** What it says that it depends on. */
  declaredBy({ live }: StoredObject, defaultNamespace: string): StoredObject[] {
    const wanted = (readAnnotation(live, DEPENDS_ON) ?? '').split(',').flatMap((text) => parseDependency(text) ?? []);
    return wanted.flatMap(
      (one) =>
        [one.namespace ?? live.metadata.namespace ?? defaultNamespace, undefined]
          .map((namespace) => this.#byAddress.get(formatDependency({ ...one, namespace })))
          .find(Boolean) ?? [],
    );
  }

  /** What it names, and whatever may clear its finalizers. */
  impliedBy({ live }: StoredObject): StoredObject[] {
    const { namespace } = live.metadata;
    const named = [...new Set(namesIn(omit(live, ['status', 'data'])))]
      .flatMap((name) => this.#byName.get(name) ?? [])
      .filter((other) => !namespace || !other.kind.namespaced || other.live.metadata.namespace === namespace);
    return controllerFinalizers(live).length ? named.concat(this.controllers) : named;
  }
}
