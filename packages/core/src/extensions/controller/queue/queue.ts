import { LONGEST_TIMER } from '../../../util/time.ts';

/** While there are fresh changes, the backlog still gets one reconcile in so many. */
const BACKLOG_INTERVAL = 4;

/** Keys in the order of their arrival, each with its time. */
class Lane {
  readonly times = new Map<string, number>();
  // A new iterator would step over every deleted key again. This one sees later keys too, as it never reaches the end.
  #oldest = this.times.entries();

  shift(): [string, number] | undefined {
    const entry = this.times.size ? this.#oldest.next().value : undefined;
    if (entry) this.times.delete(entry[0]);
    return entry;
  }
}

export interface WorkItem {
  key: string;
  /** Whether nothing is known to have happened to it: it is there at the start, or its resync is due. */
  isBacklog: boolean;
  /** Milliseconds in the queue. */
  waited: number;
}

/** The keys that need a reconcile. A key is in it once, and is not handed out while its last reconcile runs. */
export class WorkQueue {
  readonly #onAdd: () => void;
  readonly #fresh = new Lane();
  readonly #backlog = new Lane();
  /** With whether each must run once more. */
  readonly #running = new Map<string, boolean>();
  readonly #scheduled = new Map<string, { at: number; timer: NodeJS.Timeout }>();
  #freshInARow = 0;

  constructor(onAdd: () => void) {
    this.#onAdd = onAdd;
  }

  get depth(): number {
    return this.#fresh.times.size + this.#backlog.times.size;
  }

  /** The keys that are running, and then those that wait for their turn. */
  *unfinished(): Generator<string> {
    yield* this.#running.keys();
    yield* this.#fresh.times.keys();
    yield* this.#backlog.times.keys();
  }

  add(key: string): void {
    this.#unschedule(key);
    if (this.#running.has(key)) {
      this.#running.set(key, true);
      return;
    }
    if (this.#fresh.times.has(key)) return;
    this.#fresh.times.set(key, this.#backlog.times.get(key) ?? performance.now());
    this.#backlog.times.delete(key);
    this.#onAdd();
  }

  addToBacklog(key: string): void {
    if (this.#isDue(key) || this.#running.has(key)) return;
    this.#backlog.times.set(key, performance.now());
    this.#onAdd();
  }

  /** Of two times the earlier wins. */
  addAfter(key: string, delay: number): void {
    const at = performance.now() + delay;
    if (this.#isDue(key) || at >= (this.#scheduled.get(key)?.at ?? Infinity)) return;
    this.#unschedule(key);
    this.#scheduled.set(key, { at, timer: setTimeout(() => this.add(key), Math.min(delay, LONGEST_TIMER)) });
  }

  take(): WorkItem | undefined {
    const isBacklog =
      this.#backlog.times.size > 0 && (!this.#fresh.times.size || this.#freshInARow >= BACKLOG_INTERVAL - 1);
    const [key, since = 0] = (isBacklog ? this.#backlog : this.#fresh).shift() ?? [];
    if (key === undefined) return undefined;
    this.#freshInARow = isBacklog || !this.#backlog.times.size ? 0 : this.#freshInARow + 1;
    this.#unschedule(key);
    this.#running.set(key, false);
    return { key, isBacklog, waited: performance.now() - since };
  }

  done(key: string): void {
    const isDue = this.#running.get(key);
    this.#running.delete(key);
    if (isDue) this.add(key);
  }

  /** Ends its timers. */
  close(): void {
    for (const key of this.#scheduled.keys()) this.#unschedule(key);
  }

  #isDue(key: string): boolean {
    return this.#fresh.times.has(key) || this.#backlog.times.has(key) || this.#running.get(key) === true;
  }

  #unschedule(key: string): void {
    clearTimeout(this.#scheduled.get(key)?.timer);
    this.#scheduled.delete(key);
  }
}
