import { ApiError, NotFoundError, type Cluster, type LogOptions } from '../../entry/client.ts';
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
    this.#cluster = cluster;
    this.#pod = pod;
    this.#container = container;
    this.#limits = limits;
    this.#signal = signal;
  }

  update(pod: Pod, isGone: boolean): void {
    this.#pod = pod;
    this.#isGone = isGone;
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }

  /** One request, less the lines that were given before. */
  async *read(more: LogOptions = {}): AsyncGenerator<LogLine> {
    const { name: pod, namespace } = this.#pod.metadata;
    const container = this.#container;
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
    let restartsRead = restartsBefore;
    let faults = 0;
    while (!this.#isGone) {
      const changed = this.#changed.promise;
      const isLast = hasPodFinished(this.#pod);
      const { restartCount = 0, state } =
        containerStatuses(this.#pod).find(({ name }) => name === this.#container) ?? {};
      try {
        // The container may have restarted since the last request, so its previous log comes first.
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
