import type { SurveyedObject } from '../../client/surveyed-set.ts';
import type { DeployOptions } from './types.ts';

/** A deploy, or with `restores` a rollback to that revision. */
export interface RollOutOptions extends DeployOptions {
  restores?: number | undefined;
  /** For the rollback after a failure: the keys of what the failed deploy created. It deletes nothing else. */
  created?: Set<string> | undefined;
  /** By key, the objects of the roll-out just before this one. What the two have in common is held in memory once. */
  earlier?: Map<string, SurveyedObject> | undefined;
}
