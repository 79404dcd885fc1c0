import { WaitError, type PlannedObject } from '../../../entry/client.ts';
import type { WireObject } from '../../../util/object.ts';
import { givenTimeout } from '../../../util/time.ts';
import type { DeployPlan } from '../deploy-plan.ts';
import { objectKey } from '../inventory.ts';
import type { Outcome } from '../outcome.ts';
import type { Recording } from '../recording.ts';
import type { RollOutOptions } from '../roll-out-options.ts';
import { JOB } from '../../shared/once-jobs.ts';
import { toCompletion } from './spec.ts';
import { putOffTtl } from './ttl.ts';

/**
 * Follows each pending Job from its write to its end, beside the deploy's other work. A completion is recorded at once, as
 * the deploy may yet fail or be killed.
 */
export class JobFollower {
  readonly #planned: DeployPlan;
  readonly #options: RollOutOptions;
  readonly #recording: Recording;
  readonly #pending: Set<PlannedObject>;
  readonly #endings = new Map<PlannedObject, Promise<Error | undefined>>();
  readonly #ttlRestorers = new Map<PlannedObject, () => Promise<void>>();

  constructor(planned: DeployPlan, options: RollOutOptions, recording: Recording) {
    [this.#planned, this.#options, this.#recording] = [planned, options, recording];
    this.#pending = new Set(planned.pendingJobs.map(({ object }) => object));
  }

  async follow(object: PlannedObject): Promise<void> {
    const job = object.written ?? object.live;
    if (!job || !this.#pending.delete(object)) return;
    const restoreTtl = await putOffTtl(this.#planned.app.cluster, object, job, this.#options.signal);
    if (restoreTtl) this.#ttlRestorers.set(object, restoreTtl);
    const ending = this.#awaitAndRecord(object, job).catch((error: Error) => error);
    this.#endings.set(object, ending);
  }

  /** Waits for them all, and puts each failure on its Job's entry. */
  async conclude(outcome: Outcome): Promise<void> {
    const { onWait, signal } = this.#options;
    const failures = new Map<string, Error | undefined>();
    for (const [{ target }, ending] of this.#endings) {
      onWait?.([target]);
      failures.set(objectKey(target), await ending);
      onWait?.([]);
    }
    if (signal?.aborted && [...failures.values()].some(Boolean)) outcome.errors.push(signal.reason);
    outcome.results = outcome.results.map((entry) => {
      const error = entry.error ? undefined : failures.get(objectKey(entry));
      return error && error !== signal?.reason ? { ...entry, error } : entry;
    });
  }

  /** For each Job that was seen to end. Call it once the record is written, and the logs are read. */
  async restoreTtls(): Promise<void> {
    for (const [object, restoreTtl] of this.#ttlRestorers) {
      const error = await this.#endings.get(object);
      if (!error || (error instanceof WaitError && error.reason === 'failed')) await restoreTtl();
    }
  }

  async #awaitAndRecord(object: PlannedObject, live: WireObject): Promise<undefined> {
    const { wait, signal } = this.#options;
    const logs = (typeof wait === 'object' ? wait.logs : undefined) ?? this.#options.logs;
    const { name = '', namespace, uid } = live.metadata;
    const jobs = this.#planned.app.cluster.api(JOB);
    await jobs.waitFor({ name, namespace }, { live, logs, signal, timeout: givenTimeout(this.#options) });
    await this.#recording.complete({ ...toCompletion(object.desired), uid });
  }
}
