import type { DeployOptions } from './types.ts';

/** A deploy, or with `restores` a rollback to that revision. */
export interface RollOutOptions extends DeployOptions {
  restores?: number | undefined;
  /** For the rollback after a failure: the keys of what the failed deploy created. It deletes nothing else. */
  created?: Set<string> | undefined;
}
