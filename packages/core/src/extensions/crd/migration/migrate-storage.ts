import type { Cluster, Kind, WireMetadata } from '../../../index.ts';
import { byPreference } from '../../../spec.ts';
import { checkOptions, FLAG } from '../../../util/check-options.ts';
import { assertDescriptor } from '../../../util/descriptor.ts';
import { ApiError, ConfigError } from '../../../util/errors.ts';
import { withoutUndefined } from '../../../util/json.ts';
import { sleep } from '../../../util/time.ts';
import { findKind } from '../../shared/find-kind.ts';
import { versionsOf } from '../../shared/structural-schema.ts';
import { awaitStorageVersion, crdName, readCrd, storedVersionsOf, trimStoredVersions } from './definition.ts';
import { rewrite, type Rewriting } from './rewrite.ts';
import type { MigrateStorageOptions, StorageMigration, UnmigratedObject } from './types.ts';

const WRITES_AT_ONCE = 8;

/** By uid. */
interface Progress {
  /** The resourceVersion of each object after it was rewritten. */
  done: Map<unknown, string>;
  failed: Map<unknown, UnmigratedObject>;
}

/** Rewrites each object, unless it is as we last wrote it. */
async function rewriteAll(rewriting: Rewriting, { done, failed }: Progress): Promise<void> {
  async function rewriteOne(metadata: WireMetadata) {
    const { uid, namespace, name = '' } = metadata;
    try {
      const resourceVersion = await rewrite(metadata, rewriting);
      if (resourceVersion !== undefined) done.set(uid, resourceVersion);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      done.delete(uid);
      failed.set(uid, { namespace, name, error });
    }
  }
  const { check, ...call } = rewriting.options;
  const listed = rewriting.api.list({ ...call, allNamespaces: true, metadataOnly: true, onExpired: 'continue' });
  const batch: WireMetadata[] = [];
  for await (const { metadata } of listed) {
    if (failed.has(metadata.uid) || done.get(metadata.uid) === metadata.resourceVersion) continue;
    batch.push(metadata);
    if (batch.length === WRITES_AT_ONCE) await Promise.all(batch.splice(0).map(rewriteOne));
  }
  await Promise.all(batch.map(rewriteOne));
}

/** The apiVersions whose field managers are left alone. Those of any other version may be about to lose it. */
function stayingVersions(crd: unknown, { group, version: storage }: Kind): string[] {
  const isUpcoming = (name: string) => byPreference(name, storage) < 0 && !storedVersionsOf(crd).includes(name);
  return versionsOf(crd)
    .filter(({ name, served }) => name === storage || (served && isUpcoming(name)))
    .map(({ name }) => `${group}/${name}`);
}

/**
 * Stores every object of a custom kind in the storage version of the cluster's CRD, so that older versions can be removed.
 * @example const { complete, failed } = await migrateStorage(cluster, Database);
 */
export async function migrateStorage(
  cluster: Cluster,
  kind: Kind,
  options: MigrateStorageOptions = {},
): Promise<StorageMigration> {
  assertDescriptor(kind);
  checkOptions('migrateStorage', options, { check: FLAG, settle: true, signal: true });
  const { settle = 5000, check = false, ...call } = withoutUndefined(options);
  if (!Number.isFinite(settle) || settle < 0)
    throw new ConfigError('migrateStorage: settle must be a number of milliseconds', { id: 'invalid-option' });

  const crd = await readCrd(cluster, kind, call);
  const storageVersion = versionsOf(crd).find(({ storage, served }) => storage && served)?.name;
  if (!storageVersion) throw new ConfigError(`${crdName(kind)} cannot be migrated: its storage version is not served`);
  await awaitStorageVersion(cluster, { ...kind, version: storageVersion }, call);
  if (!check && storedVersionsOf(crd).length > 1) await sleep(settle, call.signal);

  const apiVersion = `${kind.group}/${storageVersion}`;
  const stored = await findKind(cluster, { kind: kind.kind, apiVersion });
  const staying = stayingVersions(crd, stored);
  const willStay = (version = '') => staying.includes(version);
  const rewriting = { api: cluster.api(stored), apiVersion, willStay, options: { ...call, check } };
  const progress: Progress = { done: new Map(), failed: new Map() };
  await rewriteAll(rewriting, progress);
  // A request that began before the storage version changed may have ended during the first pass.
  if (!check) await rewriteAll(rewriting, progress);

  const complete = progress.failed.size === 0;
  const storedVersions =
    complete && !check ? await trimStoredVersions(cluster, stored, crd, call) : storedVersionsOf(crd);
  const failed = [...progress.failed.values()];
  return { complete, storageVersion, storedVersions, migrated: progress.done.size, failed };
}
