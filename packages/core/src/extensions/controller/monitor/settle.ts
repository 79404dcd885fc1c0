// Waits until controllers have nothing left to do.
import { PerkindError } from '../../../index.ts';
import { checkOptions } from '../../../util/check-options.ts';
import { isTransient, poll } from '../../../util/retry.ts';
import { describeTarget, errorMessage } from '../../../util/text.ts';
import { abortable, anySignal, backoff } from '../../../util/time.ts';
import type { Caches } from '../reconcile/caches.ts';
import type { EventRecorder } from '../status/events.ts';
import { readDuration } from '../options.ts';
import type { SettledOptions } from '../running-types.ts';
import type { SharedWatch } from '../cache/shared-watch.ts';
import type { Workers } from '../queue/workers.ts';

/** A reconcile that is repeated after fewer milliseconds than this is waited for. */
const SOON = 1000;
/** Milliseconds between two looks at what is in memory. */
const INTERVAL = 2;

/** The state of one controller. */
export interface Work {
  name: string;
  hasStarted: boolean;
  caches: Caches;
  workers: Workers;
  events: EventRecorder;
}

const watchesOf = ({ caches }: Work) => caches.views.flatMap(({ watches }) => watches);

/** The key of a reconcile that is running, queued, or due soon. */
function findBusyKey({ workers }: Work): string | undefined {
  for (const key of workers.queue.unfinished()) return key;
  for (const [key, { delay }] of workers.repeats) if (delay < SOON) return key;
  return undefined;
}

const isIdle = (work: Work) => work.hasStarted && findBusyKey(work) === undefined;

const describeReconcile = ({ name, workers }: Work, key: string) =>
  `the reconcile of ${describeTarget(workers.target(key))} by the controller ${name}`;

const withCause = (text: string, error: unknown) => (error ? `${text}: ${errorMessage(error)}` : text);

function describeBusy(work: Work, reconciles: number): string {
  const key = findBusyKey(work) ?? work.workers.begun.key;
  const delay = work.workers.repeats.get(key)?.delay ?? Infinity;
  const why =
    delay < SOON ? `keeps asking for another after ${delay} ms` : 'does not end, or is set off again and again';
  return `${describeReconcile(work, key)} ${why} (reconciles meanwhile: ${reconciles})`;
}

function findFailure(all: Work[]): PerkindError | undefined {
  const failed = all.flatMap((work) =>
    [...work.workers.repeats].filter(([, { failures }]) => failures).map(([key, repeat]) => ({ work, key, ...repeat })),
  );
  const [worst, ...others] = failed.toSorted((one, other) => other.failures - one.failures);
  if (!worst) return undefined;
  const { work, key, failures, error } = worst;
  const times = failures === 1 ? 'once' : `${failures} times in a row`;
  const more = others.length ? ` (and those of ${others.length} more objects fail)` : '';
  return new PerkindError(
    `Not settled: ${describeReconcile(work, key)} has failed ${times}${more}: ${errorMessage(error)}`,
    {
      cause: error,
    },
  );
}

class Settling {
  readonly #current: () => Work[];
  readonly #signal: AbortSignal;
  readonly #begunBefore: Map<Workers, number>;
  /** The watches that are being waited for, each with the last error of its list. */
  readonly #behind = new Map<SharedWatch, unknown>();

  constructor(current: () => Work[], signal: AbortSignal) {
    this.#current = current;
    this.#signal = signal;
    this.#begunBefore = this.#countBegun();
  }

  /** A reconcile may write, so a round counts only if none began during it. */
  async run(): Promise<void> {
    for (;;) {
      await this.#until(() => this.#current().every(isIdle));
      const begun = this.#countBegun();
      await abortable(Promise.all(this.#current().map(({ events }) => events.flush())), this.#signal);
      await Promise.all([...new Set(this.#current().flatMap(watchesOf))].map((watch) => this.#catchUp(watch)));
      const all = this.#current();
      if (!all.every((work) => isIdle(work) && work.workers.begun.count === begun.get(work.workers))) continue;
      const failure = findFailure(all);
      if (failure) throw failure;
      return;
    }
  }

  #countBegun(): Map<Workers, number> {
    return new Map(this.#current().map(({ workers }) => [workers, workers.begun.count]));
  }

  async #until(isSo: () => boolean): Promise<void> {
    await poll(() => Promise.resolve(isSo()), { interval: INTERVAL, signal: this.#signal });
  }

  async #catchUp(watch: SharedWatch): Promise<void> {
    const signal = this.#signal;
    const isUsed = () => this.#current().some((work) => watchesOf(work).includes(watch));
    const list = async () => {
      const snapshot = await watch.snapshot(signal).catch((error: unknown) => {
        if (!isTransient(error)) throw error;
        this.#behind.set(watch, error);
        return undefined;
      });
      if (!snapshot || Boolean(snapshot.isAbsent) === watch.isAbsent || !isUsed()) return snapshot;
      // The watch has yet to find that its kind has come or gone.
      watch.retryNow();
      return undefined;
    };
    this.#behind.set(watch, undefined);
    const snapshot = await poll(list, { interval: backoff, signal });
    await this.#until(() => !snapshot || watch.store.hasReached(snapshot) || !isUsed());
    this.#behind.delete(watch);
  }

  /** What holds it up. */
  explain(): string {
    const all = this.#current();
    const starting = all.find(({ hasStarted }) => !hasStarted);
    if (starting)
      return withCause(
        `the controller ${starting.name} has not started`,
        watchesOf(starting).find(({ fault }) => fault)?.fault,
      );
    const busy = all.find((work) => !isIdle(work) || performance.now() - work.workers.begun.at < SOON);
    if (busy) return describeBusy(busy, busy.workers.begun.count - (this.#begunBefore.get(busy.workers) ?? 0));
    const [behind] = this.#behind;
    if (!behind) return 'Events are still being sent';
    const [watch, error = watch.fault] = behind;
    return withCause(`the watch of ${watch.source.kind.kind} has not caught up`, error);
  }
}

/** `current` gives the controllers that run, as they may come and go. */
export async function settle(current: () => Work[], options: SettledOptions): Promise<void> {
  checkOptions('settled', options, { timeout: true, signal: true });
  const timeout = readDuration('timeout', options.timeout ?? 30_000);
  options.signal?.throwIfAborted();
  const ended = new AbortController();
  const settling = new Settling(current, anySignal(options.signal, ended.signal));
  const giveUp = () =>
    ended.abort(
      findFailure(current()) ?? new PerkindError(`Not settled within ${timeout / 1000} s: ${settling.explain()}`),
    );
  const timer = setTimeout(giveUp, timeout);
  try {
    await settling.run();
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}
