// What a Job with `once` means, to an application and to a controller.
import type { Cluster, EnsureObjectOptions, Kind } from '../../entry/client.ts';
import { ForbiddenError, InvalidError } from '../../util/errors.ts';
import { asObject, dig, omit } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { containerStatuses, podSelector, type Pod } from '../../util/pods.ts';
import { builtIn, POD } from './built-in.ts';
import { hasSucceeded, isFailedJob } from './job-states.ts';

export const JOB = builtIn('batch', 'Job');

export const TTL = 'ttlSecondsAfterFinished';

/** What a Job does is its spec. Its labels, its annotations and its TTL are no part of that. */
export const workOf = ({ spec }: WireObject) => omit(asObject(spec), [TTL]);

/** Whether the stored Job has the spec of `declared`. It takes a preview to tell, as the server fills in defaults. */
export async function isStoredWithSpec(
  cluster: Cluster,
  declared: WireObject,
  options: Pick<EnsureObjectOptions, 'predict' | 'fieldManager' | 'adopt' | 'signal'>,
): Promise<boolean> {
  const { name, namespace } = declared.metadata;
  try {
    const { action, diff } = await cluster
      .api(JOB as Kind<WireObject>)
      .ensure({ ...declared, metadata: { name, namespace } }, { ...options, check: true });
    return action !== 'created' && !diff.some(({ path }) => path.startsWith('spec') && path !== `spec.${TTL}`);
  } catch (error) {
    if (error instanceof InvalidError) return false;
    throw error;
  }
}

/** After one that has succeeded, its Job is about to complete, or to start the next. */
const isAtWork = (pod: Pod) =>
  ['Running', 'Succeeded'].includes(pod.status?.phase ?? '') ||
  containerStatuses(pod).some(({ state }) => state?.running);

/**
 * A migration that is stopped halfway may leave its data broken, so such a Job is not deleted while it works. One whose
 * pods cannot start, as for a misspelt image, has nothing to lose.
 */
export async function isWorking(cluster: Cluster, job: WireObject, signal: AbortSignal | undefined): Promise<boolean> {
  if (hasSucceeded(job) || isFailedJob(job)) return false;
  const selection = { namespace: job.metadata.namespace, labelSelector: podSelector(job), signal };
  try {
    return (await Array.fromAsync(cluster.api(POD).list(selection))).some((pod) => isAtWork(pod as Pod));
  } catch (error) {
    if (error instanceof ForbiddenError) return Boolean(dig(job, 'status', 'active'));
    throw error;
  }
}
