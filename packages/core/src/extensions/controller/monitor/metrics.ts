// controller-runtime's names, so that its dashboards and alerts work.
import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from '@prometheus-io/client';

const RESULTS = ['success', 'error', 'requeue_after'] as const;

/** A terminal failure counts as an error too. */
export type ReconcileOutcome = (typeof RESULTS)[number] | 'terminal';

export interface ControllerMetrics {
  added(): void;
  load(depth: number, active: number): void;
  /** Gives the function to call when the reconcile has ended. */
  begin(secondsQueued: number): (outcome: ReconcileOutcome) => void;
  timedOut(): void;
}

const secondsSince = (time: number) => (performance.now() - time) / 1000;

function define(registry: Registry) {
  const about = (name: string, help: string, labelNames: string[]) => ({
    name,
    help,
    labelNames,
    registers: [registry],
  });
  const runtime = (name: string, help: string, ...more: string[]) =>
    about(`controller_runtime_${name}`, help, ['controller', ...more]);
  const queue = (name: string, help: string) => about(`workqueue_${name}`, help, ['name', 'controller']);
  const buckets = exponentialBuckets(0.001, 2, 18);
  return {
    reconciles: new Counter(runtime('reconcile_total', 'Reconciles, by their result.', 'result')),
    errors: new Counter(runtime('reconcile_errors_total', 'Reconciles that failed.')),
    terminal: new Counter(runtime('terminal_reconcile_errors_total', 'Reconciles that failed, and are not retried.')),
    timeouts: new Counter(runtime('reconcile_timeouts_total', 'Reconciles that reached their deadline.')),
    time: new Histogram({ ...runtime('reconcile_time_seconds', 'How long a reconcile takes.'), buckets }),
    concurrency: new Gauge(runtime('max_concurrent_reconciles', 'How many reconciles may run at once.')),
    active: new Gauge(runtime('active_workers', 'How many reconciles are running.')),
    depth: new Gauge(queue('depth', 'How many objects wait for a reconcile.')),
    adds: new Counter(queue('adds_total', 'Objects that were queued.')),
    retries: new Counter(queue('retries_total', 'Reconciles that were scheduled for later.')),
    queued: new Histogram({
      ...queue('queue_duration_seconds', 'How long an object waits for its reconcile.'),
      buckets,
    }),
    worked: new Histogram({ ...queue('work_duration_seconds', 'How long an object is worked on.'), buckets }),
    unfinished: new Gauge(queue('unfinished_work_seconds', 'How long the reconciles under way have run, together.')),
    longest: new Gauge(queue('longest_running_processor_seconds', 'How long the oldest reconcile under way has run.')),
    leading: new Gauge(about('leader_election_master_status', '1 while this process holds the Lease.', ['name'])),
  };
}

export class Metrics {
  readonly #registry = new Registry();
  readonly #all = define(this.#registry);
  /** When each reconcile that is under way began, by its controller. */
  readonly #running = new Map<string, Set<{ since: number }>>();

  text(): Promise<string> {
    for (const [controller, running] of this.#running) {
      const queue = { name: controller, controller };
      const times = Array.from(running, ({ since }) => secondsSince(since));
      const total = times.reduce((sum, time) => sum + time, 0);
      this.#all.unfinished.set(queue, total);
      this.#all.longest.set(queue, Math.max(0, ...times));
    }
    return this.#registry.metrics();
  }

  leading(name: string, isLeading: boolean): void {
    this.#all.leading.set({ name }, Number(isLeading));
  }

  forController(controller: string, concurrency: number): ControllerMetrics {
    const all = this.#all;
    const own = { controller };
    const queue = { name: controller, controller };
    // A rate needs the zero before the first count.
    for (const result of RESULTS) all.reconciles.inc({ controller, result }, 0);
    for (const counter of [all.errors, all.terminal, all.timeouts]) counter.inc(own, 0);
    all.concurrency.set(own, concurrency);
    const running = this.#running.get(controller) ?? new Set();
    this.#running.set(controller, running);
    return {
      added: () => all.adds.inc(queue),
      timedOut: () => all.timeouts.inc(own),
      load(depth, active) {
        all.depth.set(queue, depth);
        all.active.set(own, active);
      },
      begin(secondsQueued) {
        const work = { since: performance.now() };
        running.add(work);
        all.queued.observe(queue, secondsQueued);
        return (outcome) => {
          running.delete(work);
          const result = outcome === 'terminal' ? 'error' : outcome;
          all.reconciles.inc({ controller, result });
          if (result === 'error') all.errors.inc(own);
          if (outcome === 'terminal') all.terminal.inc(own);
          else if (outcome !== 'success') all.retries.inc(queue);
          all.time.observe(own, secondsSince(work.since));
          all.worked.observe(queue, secondsSince(work.since));
        };
      },
    };
  }
}
