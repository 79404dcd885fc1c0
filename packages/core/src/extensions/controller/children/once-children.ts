// Child Jobs with `once`. Such a Job gets its TTL only after its owner has recorded the completion, so a controller may
// be down for any time. Unlike a finalizer, that holds up no deletion.
import type { Cluster, ObjectReadiness } from '../../../index.ts';
import { ONCE, readAnnotation, RECREATE } from '../../../util/annotations.ts';
import { digestOf } from '../../../util/digest.ts';
import { asObject, dig, omit } from '../../../util/json.ts';
import { withMetadata, type WireObject } from '../../../util/object.ts';
import { hasSucceeded, isJob } from '../../shared/job-states.ts';
import { isStoredWithSpec, isWorking, TTL, workOf } from '../../shared/once-jobs.ts';
import type { Caches } from '../reconcile/caches.ts';
import { Completions } from './completions.ts';

/** On the stored Job, in place of `once`: its entry in its owner's record. */
const RUN = 'perkind.dev/run';
/** The longest that a Job can have. With none, admission might give it a short one. */
const ENDLESS_TTL = 2 ** 31 - 1;

/** The first character is the format. */
const runFor = (job: WireObject) => `1${digestOf([job.metadata.namespace, job.metadata.name, workOf(job)])}`;

/** Undefined for all but a Job that was written with `once`. */
export const runOf = (live: WireObject): string | undefined => (isJob(live) ? readAnnotation(live, RUN) : undefined);

function toWritten(declared: WireObject, isRecorded: boolean): WireObject {
  const annotations = { ...omit(declared.metadata.annotations ?? {}, [ONCE, RECREATE]), [RUN]: runFor(declared) };
  const job = withMetadata(declared, { annotations });
  if (isRecorded || (dig(job, 'spec', TTL) ?? undefined) === undefined) return job;
  return { ...job, spec: { ...asObject(job.spec), [TTL]: ENDLESS_TTL } };
}

export type JobPlan =
  /** In place of the stored Job, if there is one. */
  | { step: 'start'; job: WireObject; readiness?: undefined }
  /** Only over the stored Job, and so it starts nothing. */
  | { step: 'update'; job: WireObject; readiness?: ObjectReadiness }
  | { step: 'skip'; readiness: ObjectReadiness };

const COMPLETED: ObjectReadiness = { state: 'ready', reason: undefined };
const waiting = (reason: string): JobPlan => ({ step: 'skip', readiness: { state: 'pending', reason } });

/** The Jobs with `once` of one object, during one reconcile. */
export class OnceChildren {
  readonly #cluster: Cluster;
  readonly #fieldManager: string;
  readonly #signal: AbortSignal;
  readonly #completions: Completions;
  readonly #declared = new Set<string>();

  constructor(cluster: Cluster, caches: Caches, owner: WireObject, signal: AbortSignal) {
    this.#cluster = cluster;
    this.#fieldManager = caches.fieldManager;
    this.#signal = signal;
    this.#completions = new Completions(caches, owner, signal);
  }

  /** First records the completion of the stored Job, whatever its spec. */
  async plan(declared: WireObject, live: WireObject | undefined): Promise<JobPlan> {
    const run = runFor(declared);
    this.#declared.add(run);
    const stored = live && (runOf(live) ?? ((await this.#hasGainedOnce(declared)) ? run : undefined));
    if (live && stored && hasSucceeded(live)) await this.#completions.add(stored);

    const isLeaving = live?.metadata.deletionTimestamp;
    const isRecorded = await this.#completions.has(run);
    if (stored === run && !isLeaving)
      return { step: 'update', job: toWritten(declared, isRecorded), ...(isRecorded && { readiness: COMPLETED }) };
    if (isRecorded) return { step: 'skip', readiness: COMPLETED };
    if (isLeaving) return waiting('an earlier Job of its name is being deleted');
    if (live && (await isWorking(this.#cluster, live, this.#signal)))
      return waiting('an earlier Job of its name is still running, with another spec');
    if (!(await this.#completions.mayStart(run))) return { step: 'skip', readiness: COMPLETED };
    return { step: 'start', job: toWritten(declared, false) };
  }

  /** Whether a Job that was stored without `once` is the declared run. */
  async #hasGainedOnce(declared: WireObject): Promise<boolean> {
    if (await this.#completions.has(runFor(declared))) return false;
    return isStoredWithSpec(this.#cluster, declared, { fieldManager: this.#fieldManager, signal: this.#signal });
  }

  /** Call it before a child is deleted. */
  async recordIfCompleted(live: WireObject): Promise<void> {
    const run = runOf(live);
    if (run && hasSucceeded(live)) await this.#completions.add(run);
  }

  async isRunning(live: WireObject): Promise<boolean> {
    return runOf(live) !== undefined && isWorking(this.#cluster, live, this.#signal);
  }

  /** Call it once the reconcile has succeeded, as only then is it known what it declares. */
  async trimRecord(): Promise<void> {
    if (this.#declared.size) await this.#completions.trim(this.#declared);
  }
}
