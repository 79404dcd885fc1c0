// The CRD's part in a migration.
import type { CallOptions, Cluster, KindInfo, WireObject } from '../../../index.ts';
import { sha256 } from '../../../util/digest.ts';
import { ConfigError, PerkindError } from '../../../util/errors.ts';
import { asList, dig } from '../../../util/json.ts';
import { poll, retryOnConflict } from '../../../util/retry.ts';
import { builtIn } from '../../shared/built-in.ts';

const CRD = { ...builtIn('apiextensions.k8s.io', 'CustomResourceDefinition'), namespaced: false };
const TAKING_EFFECT = { interval: 100, timeout: 30_000 };

export const crdName = ({ plural, group }: KindInfo): string => `${plural}.${group}`;

export const storedVersionsOf = (crd: unknown): string[] => asList(dig(crd, 'status', 'storedVersions')).map(String);

export async function readCrd(cluster: Cluster, kind: KindInfo, call: CallOptions): Promise<WireObject> {
  const crd = await cluster.api(CRD).find({ name: crdName(kind) }, call);
  if (crd) return crd as WireObject;
  throw new ConfigError(`${kind.kind} cannot be migrated: the cluster has no CustomResourceDefinition for it`);
}

/** Discovery says in which version the server writes, as the first 8 bytes of a hash. */
export async function awaitStorageVersion(cluster: Cluster, kind: KindInfo, call: CallOptions): Promise<void> {
  const { group, version, plural } = kind;
  const wanted = Buffer.from(sha256(`${group}/${version}/${kind.kind}`), 'base64url').toString('base64', 0, 8);
  async function isInEffect() {
    if (!(await cluster.apiVersions(call)).includes(`${group}/${version}`)) return false;
    const resources = asList(dig(await cluster.request(`/apis/${group}/${version}`, call), 'resources'));
    return resources.some((one) => dig(one, 'name') === plural && dig(one, 'storageVersionHash') === wanted);
  }
  if (await poll(isInEffect, { ...TAKING_EFFECT, ...call })) return;
  throw new PerkindError(`${crdName(kind)}: the server does not yet store objects in ${version}; try again later`, {
    id: 'wait-timed-out',
  });
}

/** Any change of the spec is refused, as a storage version that was changed and changed back looks like any other. */
export function trimStoredVersions(cluster: Cluster, kind: KindInfo, atStart: WireObject, call: CallOptions) {
  async function trim(): Promise<string[]> {
    const { uid, generation, resourceVersion } = (await readCrd(cluster, kind, call)).metadata;
    if (uid !== atStart.metadata.uid || generation !== atStart.metadata.generation) {
      const message = `${crdName(kind)} changed during the migration, so its storedVersions stay as they are; run it again`;
      throw new PerkindError(message, { id: 'conflict' });
    }
    const patch = { metadata: { resourceVersion }, status: { storedVersions: [kind.version] } };
    const options = { ...call, type: 'merge' } as const;
    return storedVersionsOf(await cluster.api(CRD).status.patch({ name: crdName(kind) }, patch, options));
  }
  return retryOnConflict(trim, { tries: 5 });
}
