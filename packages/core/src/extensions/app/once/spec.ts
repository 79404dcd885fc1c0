import { digestOf } from '../../../util/digest.ts';
import type { WireObject } from '../../../util/object.ts';
import type { AppContext } from '../applyset.ts';
import type { AppRecord, Completion } from '../record.ts';
import type { RollOutOptions } from '../roll-out-options.ts';
import { isStoredWithSpec, workOf } from '../../shared/once-jobs.ts';

export const toCompletion = (job: WireObject): Completion => ({
  namespace: job.metadata.namespace ?? '',
  name: job.metadata.name ?? '',
  digest: digestOf(workOf(job)),
});

export const isSameJob = (a: Completion, b: Completion): boolean => a.namespace === b.namespace && a.name === b.name;

export const isSameRun = (a: Completion, b: Completion): boolean => isSameJob(a, b) && a.digest === b.digest;

/** Whether the stored Job has the spec of `declared`. */
export function hasSpecOf(
  { app, record }: { app: AppContext; record: AppRecord },
  declared: WireObject,
  { adopt = [], fieldManager = app.cluster.fieldManager, predict, signal }: RollOutOptions,
): Promise<boolean> {
  // A field that only a former manager has set is a difference too.
  const managers = new Set([...adopt, ...record.revisions.map((revision) => revision.fieldManager)]);
  managers.delete(fieldManager);
  return isStoredWithSpec(app.cluster, declared, { predict, fieldManager, adopt: [...managers], signal });
}
