import type { ApiError, WriteOptions } from '../../../index.ts';

export interface MigrateStorageOptions extends WriteOptions {
  /**
   * The milliseconds to wait before the first write, so that every API server of the cluster has seen the storage version.
   * @default 5000
   */
  settle?: number;
}

/** An object that the server would not rewrite. */
export interface UnmigratedObject {
  namespace: string | undefined;
  name: string;
  error: ApiError;
}

/** What `migrateStorage` did. */
export interface StorageMigration {
  /** Whether every object is stored in the storage version, so that the others can go. With `check`, whether it would be. */
  complete: boolean;
  storageVersion: string;
  /** The CRD's `status.storedVersions` now. */
  storedVersions: string[];
  /** How many objects the server wrote back, including those that it found to be up to date. */
  migrated: number;
  failed: UnmigratedObject[];
}
