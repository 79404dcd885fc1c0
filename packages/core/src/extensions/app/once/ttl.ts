// A Job that its TTL removes before anybody has seen it end would run again, and would take its log along. So a short
// TTL is put off meanwhile. Unlike a finalizer, that leaves nothing stuck if no deploy ever comes back.
import type { Cluster, PlannedObject } from '../../../entry/client.ts';
import { fencesOnly } from '../../../util/fence.ts';
import { asObject, dig } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { describeTarget, errorMessage } from '../../../util/text.ts';
import { hasSucceeded } from '../../shared/job-states.ts';
import { TTL } from '../../shared/once-jobs.ts';

const WEEK_IN_SECONDS = 7 * 24 * 3600;

/** An apply under the Job's own manager, so that its fields stay ours alone. With the uid, it cannot create a Job. */
async function applyTtl(cluster: Cluster, object: PlannedObject, job: WireObject, ttl: number, signal?: AbortSignal) {
  const { desired, fieldManager } = object;
  const { namespace, name, uid } = job.metadata;
  await cluster
    .request(`/apis/batch/v1/namespaces/${namespace}/jobs/${name}`, {
      method: 'PATCH',
      contentType: 'application/apply-patch+yaml',
      query: { fieldManager },
      body: { ...desired, metadata: { ...desired.metadata, uid }, spec: { ...asObject(desired.spec), [TTL]: ttl } },
      signal: fencesOnly(signal),
    })
    .catch((error: unknown) =>
      object.warn(`${describeTarget(object.target)}: its ${TTL} could not be set to ${ttl}. ${errorMessage(error)}`),
    );
}

/** Gives the function that lets the declared TTL act, if it was short. An abort stops neither, and a failure only warns. */
export async function putOffTtl(cluster: Cluster, object: PlannedObject, job: WireObject, signal?: AbortSignal) {
  const declared = dig(object.desired, 'spec', TTL);
  if (typeof declared !== 'number' || declared >= WEEK_IN_SECONDS || hasSucceeded(job)) return undefined;
  await applyTtl(cluster, object, job, WEEK_IN_SECONDS, signal);
  return () => applyTtl(cluster, object, job, declared, signal);
}
