// Waiting, with no requests, for one of some objects to change.
import type { Cluster, Kind } from '../../../index.ts';
import { anySignal, backoff, sleep } from '../../../util/time.ts';

/** A timer neither reaches months ahead nor runs while a machine is suspended, so the clock is read this often. */
const LONGEST_SLEEP = 60_000;

/** Another program may undo each of our writes. Past so many wakes in a period, each is followed by a pause. */
const BURST = { wakes: 30, period: 60_000, pause: 1000 };

async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && Date.now() < time)
    await sleep(Math.min(time - Date.now(), LONGEST_SLEEP), signal).catch(() => {});
}

export interface Watched {
  kind: Kind;
  name: string;
  namespace?: string;
}

export class Changes {
  readonly #cluster: Cluster;
  readonly #signal: AbortSignal;
  #changed = new AbortController();
  #recentWakes: number[] = [];

  constructor(cluster: Cluster, signal: AbortSignal) {
    this.#cluster = cluster;
    this.#signal = signal;
  }

  /** Watches one object until the signal aborts, and starts again after any failure. */
  async watch({ kind, name, namespace }: Watched, onSynced: () => void, onError: (error: unknown) => void) {
    const signal = this.#signal;
    const events = () =>
      this.#cluster.api(kind).watch({
        ...(namespace !== undefined && { namespace }),
        // With this, the right to one name is enough.
        fieldSelector: { 'metadata.name': name },
        metadataOnly: true,
        signal,
        onSynced: () => {
          // It may have been deleted while nobody watched.
          this.#changed.abort();
          onSynced();
        },
      });
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const iterator = events()[Symbol.asyncIterator]();
        while (!(await iterator.next()).done) this.#changed.abort();
      } catch (error) {
        if (!signal.aborted) onError(error);
      }
      await sleep(backoff(failures), signal).catch(() => {});
    }
  }

  /** Call this before reading the objects. Whatever changes from then on ends the next wait. */
  forget(): void {
    this.#changed = new AbortController();
  }

  /** Until a change, the signal, or a time in milliseconds since 1970. */
  async waitUntil(time: number): Promise<void> {
    await sleepUntil(time, anySignal(this.#changed.signal, this.#signal));
    const now = performance.now();
    this.#recentWakes = [...this.#recentWakes.filter((wake) => now - wake < BURST.period), now];
    if (this.#recentWakes.length > BURST.wakes)
      await sleepUntil(Math.min(time, Date.now() + BURST.pause), this.#signal);
  }
}
