import { ApiError, NotFoundError, type Cluster, type LogOptions } from '../../index.ts';
import { containerStatuses, hasPodFinished, type Pod } from '../../util/pods.ts';
import { abortable, backoff, sleep } from '../../util/time.ts';
import { POD } from '../shared/built-in.ts';
import { isTransient } from '../../util/retry.ts';
import { LogCursor } from './log-cursor.ts';
import type { LogLine, LogsOptions } from './types.ts';

type Limits = Pick<LogsOptions, 'tailLines' | 'sinceSeconds'>;

/** 400 is the answer for a container that has not started, or has no previous run. */
const hasNoLog = (error: unknown) =>
  error instanceof NotFoundError || (error instanceof ApiError && error.code === 400);

/** The log of one container of one pod, across its restarts and our reconnects. */
export class ContainerLog {
  readonly #cluster: Cluster;
  readonly #container: string;
  readonly #signal: AbortSignal | undefined;
  readonly #cursor = new LogCursor();
  #limits: Limits;
  #pod: Pod;
  #isGone = false;
  #changed = Promise.withResolvers<void>();

  constructor(cluster: Cluster, pod: Pod, container: string, limits: Limits, signal: AbortSignal | undefined) {
    [this.#cluster, this.#pod, this.#container, this.#limits, this.#signal] = [cluster, pod, container, limits, signal];
  }

  update(pod: Pod, isGone: boolean): void {
    [this.#pod, this.#isGone] = [pod, isGone];
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }

  /** One request, less the lines that were given before. */
  async *read(more: LogOptions = {}): AsyncGenerator<LogLine> {
    const [{ name: pod, namespace }, container] = [this.#pod.metadata, this.#container];
    const sinceTime = this.#cursor.resume();
    const options = {
      ...(sinceTime ? { sinceTime } : this.#limits),
      container,
      timestamps: true,
      signal: this.#signal,
      ...more,
    };
    try {
      for await (const text of this.#cluster.api(POD).log({ name: pod, namespace }, options)) {
        // The kubelet's own remarks have no time.
        const [, time, line = ''] = /^(\d{4}-\S+) (.*)$/s.exec(text) ?? [];
        if (time && this.#cursor.isNew(time, sinceTime !== undefined)) yield { pod, container, time, line };
      }
    } catch (error) {
      if (!hasNoLog(error)) throw error;
    }
  }

  /** `restartsBefore` is how many of its runs ended before we began. */
  async *follow(restartsBefore: number): AsyncGenerator<LogLine> {
    if (this.#limits.tailLines === 0) {
      // The last old line marks where the new ones begin.
      await Array.fromAsync(this.read({ tailLines: 1 }));
      this.#limits = {};
    }
    for (let restartsRead = restartsBefore, faults = 0; !this.#isGone;) {
      const [changed, isLast] = [this.#changed.promise, hasPodFinished(this.#pod)];
      const { restartCount = 0, state } =
        containerStatuses(this.#pod).find(({ name }) => name === this.#container) ?? {};
      try {
        // A run may have ended while we were away.
        if (restartCount > restartsRead || (faults && this.#cursor.hasRead)) yield* this.read({ previous: true });
        restartsRead = restartCount;
        yield* this.read({ follow: true });
        faults = 0;
      } catch (error) {
        if (!isTransient(error) || this.#signal?.aborted) throw error;
        await sleep(backoff(faults++), this.#signal);
        continue;
      }
      if (isLast) return;
      // The kubelet also ends the log of a container that goes on running.
      await (state?.running ? Promise.race([changed, sleep(1000, this.#signal)]) : abortable(changed, this.#signal));
    }
  }
}
