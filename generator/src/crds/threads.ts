import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { installedPath } from '../installation.ts';
import type { BuildSettings, BuiltCrd } from './build-one.ts';
import { tryBuild } from './try-build.ts';

/** A worker loads two compilers, which takes as long as building this many characters of CRDs. */
const WORTH_A_WORKER = 2 ** 20;
/** Each worker takes about 150 MB, and one thread cannot read CRDs quickly enough for more. */
const MAX_WORKERS = 7;
/** So that a worker has work while this thread is busy. */
const JOBS_IN_HAND = 8;

/** V8 lets garbage pile up in proportion to these. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 1024 };

interface Job {
  text: string;
  done: (built: BuiltCrd | undefined) => void;
}

/** Builds CRDs on the other cores as they come, and in `finish` on this one too. */
export class BuildThreads {
  readonly #settings: BuildSettings;
  readonly #queue: Job[] = [];
  readonly #workers = new Map<Worker, Job[]>();
  #queuedLength = 0;
  #failure: Error | undefined;

  constructor(settings: BuildSettings) {
    this.#settings = settings;
  }

  add(text: string, done: Job['done']): void {
    this.#queue.push({ text, done });
    this.#queuedLength += text.length;
    const wanted = Math.min(this.#queuedLength / WORTH_A_WORKER, availableParallelism() - 1, MAX_WORKERS);
    if (this.#workers.size + 1 <= wanted) this.#start();
    this.#handOut();
  }

  async finish(): Promise<void> {
    for (let job = this.#take(); job; job = this.#take()) {
      job.done(tryBuild(job.text, this.#settings));
      await setImmediate();
    }
    for (const [worker, jobs] of this.#workers) while (jobs.length && !this.#failure) await once(worker, 'message');
    if (this.#failure) throw this.#failure;
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#workers.keys(), (worker) => worker.terminate()));
  }

  #take(): Job | undefined {
    const job = this.#queue.shift();
    this.#queuedLength -= job?.text.length ?? 0;
    return job;
  }

  #start(): void {
    const worker = new Worker(installedPath('dist/cli/crd-worker.js'), {
      workerData: this.#settings,
      resourceLimits: HEAP_LIMITS,
    });
    const jobs: Job[] = [];
    this.#workers.set(worker, jobs);
    worker.on('error', (error: Error) => (this.#failure = error));
    worker.on('message', (built: BuiltCrd | undefined) => {
      jobs.shift()?.done(built);
      this.#handOut();
    });
  }

  #handOut(): void {
    for (const [worker, jobs] of this.#workers) {
      while (jobs.length < JOBS_IN_HAND) {
        const job = this.#take();
        if (!job) return;
        jobs.push(job);
        worker.postMessage(job.text);
      }
    }
  }
}
