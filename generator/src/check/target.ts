import type { JsonObject } from '@perkind/core/json';
import { readTarget, scanObjects } from '@perkind/core/manifest';
import {
  byPreference,
  formatApiVersion,
  formatGroupKind,
  splitApiVersion,
  type CatalogKind,
  type GroupVersionKind,
} from '@perkind/core/spec';
import { isModule } from '../modules/is-module.ts';
import type { Pin } from '../sources/download.ts';
import { loadSources, type Sources } from '../sources/load.ts';
import { isSnapshot } from '../sources/snapshot.ts';
import { isOffByDefault } from '../sources/upstream.ts';
import { isVersion } from '../sources/versions.ts';

type GroupKind = Omit<GroupVersionKind, 'version'>;

/** Kubernetes' own groups with a dot in their name, of any release. Other groups under k8s.io are CRDs or add-ons. */
const OWN_GROUPS = [
  ...[
    'admissionregistration',
    'apiextensions',
    'apiregistration',
    'auditregistration',
    'authentication',
    'authorization',
  ],
  ...[
    'certificates',
    'coordination',
    'discovery',
    'events',
    'flowcontrol.apiserver',
    'internal.apiserver',
    'networking',
  ],
  ...['node', 'rbac.authorization', 'resource', 'scheduling', 'settings', 'storage', 'storagemigration'],
].map((name) => `${name}.k8s.io`);

export function gvkOf(object: object): GroupVersionKind {
  const { apiVersion = '', kind } = readTarget(object);
  return { ...splitApiVersion(apiVersion), kind };
}

/** What the cluster is to be upgraded to. */
export class UpgradeTarget {
  /** What messages call it. */
  readonly name: string;
  readonly type: 'version' | 'spec' | 'crds';
  readonly sources: Sources;
  readonly #kinds: Map<string, CatalogKind[]>;
  readonly #groups: Map<string, CatalogKind[]>;

  constructor(given: string, type: UpgradeTarget['type'], sources: Sources) {
    this.name = type === 'version' ? `Kubernetes ${sources.version}` : given === '-' ? 'standard input' : given;
    this.type = type;
    this.sources = sources;
    this.#kinds = Map.groupBy(
      sources.kinds.toSorted((a, b) => byPreference(a.version, b.version)),
      formatGroupKind,
    );
    this.#groups = Map.groupBy(sources.kinds, ({ group }) => group);
  }

  /** The preferred one first. */
  versionsOf(kind: GroupKind): CatalogKind[] {
    return this.#kinds.get(formatGroupKind(kind)) ?? [];
  }

  /** Whether the target says all that there will be of a group. */
  coversGroup(group: string): boolean {
    return this.#groups.has(group) || (this.#groups.has('') && (!group.includes('.') || OWN_GROUPS.includes(group)));
  }

  /** Whether a cluster will stop serving this. A CRD that the target leaves out stays installed. */
  removes(kind: GroupVersionKind): boolean {
    const versions = this.versionsOf(kind);
    if (versions.length) return !versions.some(({ version }) => version === kind.version);
    return this.coversGroup(kind.group) && !this.#groups.get(kind.group)?.some(({ custom }) => custom);
  }

  isOffByDefault(kind: GroupVersionKind): boolean {
    const tag = this.sources.downloads[0]?.tag;
    return (
      tag !== undefined &&
      this.versionsOf(kind).some((other) => other.version === kind.version && isOffByDefault(other, tag))
    );
  }

  /** The apiVersion to move to. A kind may have moved to another of Kubernetes' groups, as Ingress did. */
  successorOf(kind: GroupKind): string | undefined {
    const moved = () =>
      this.sources.kinds.filter((other) => kind.group === 'extensions' && !other.custom && other.kind === kind.kind);
    const [best] = this.versionsOf(kind).length
      ? this.versionsOf(kind)
      : moved().sort((a, b) => byPreference(a.version, b.version));
    return best && formatApiVersion(best);
  }

  /** As an order in lower case. */
  adviceFor(kind: GroupKind): string {
    const successor = this.successorOf(kind);
    return successor ? `move to ${successor}` : `do without ${kind.kind}, of which no version is left`;
  }
}

async function typeOf(given: string): Promise<UpgradeTarget['type']> {
  if (isVersion(given)) return 'version';
  if (given === '-' || isModule(given)) return 'crds';
  if (isSnapshot(given)) return 'spec';
  const first = (await scanObjects(given).next()).value as JsonObject | undefined;
  return (first?.openapi ?? first?.swagger) ? 'spec' : 'crds';
}

export async function readUpgradeTarget(
  given: string,
  pins: Pin[],
  warn: (text: string) => void,
): Promise<UpgradeTarget> {
  const type = await typeOf(given);
  return new UpgradeTarget(
    given,
    type,
    await loadSources(type === 'crds' ? { crd: [given] } : { spec: [given], pins }, warn),
  );
}
