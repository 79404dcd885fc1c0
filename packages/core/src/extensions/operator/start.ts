import { createMonitor, lead, type SettledOptions } from '../../controller.ts';
import { ConfigError, PerkindError, type Cluster } from '../../index.ts';
import { checkOptions, FLAG, type OptionTable } from '../../util/check-options.ts';
import { poll } from '../../util/retry.ts';
import { abortable, anySignal } from '../../util/time.ts';
import { safeLog } from '../shared/log.ts';
import { serve } from './serve.ts';
import type { Settings } from './settings.ts';
import type { RunningOperator, StartOptions } from './types.ts';

/** Milliseconds between two looks at whether the caches are complete. */
const READY_INTERVAL = 5;

const OPTIONS: OptionTable<StartOptions> = {
  signal: true,
  log: true,
  monitor: true,
  listen: { options: { host: 'text', port: true } },
  leaderElection: FLAG,
  webhooks: FLAG,
  shutdownDelay: true,
  local: true,
};

export async function start(
  cluster: Cluster,
  settings: Settings,
  options: StartOptions = {},
): Promise<RunningOperator> {
  checkOptions('start', options, OPTIONS);
  if (options.listen && options.local)
    throw new ConfigError('start: with `local` it listens on loopback; leave out `listen`');
  if (options.webhooks === false && (options.listen ?? options.local))
    throw new ConfigError('start: with `webhooks: false` it does not listen; leave out `listen` and `local`');
  const { name, controllers, scope, lease } = settings;
  const { listen, local, webhooks, leaderElection, shutdownDelay = 0, monitor = await createMonitor() } = options;
  if (typeof shutdownDelay !== 'number' || !(shutdownDelay >= 0))
    throw new ConfigError('start: shutdownDelay must be a number of milliseconds, 0 or more');
  const log = safeLog(options.log, name);
  const stopping = new AbortController();
  const signal = anySignal(options.signal, stopping.signal, cluster.closed);
  signal.throwIfAborted();

  const failures: unknown[] = [];
  function stopAll(error: unknown): void {
    failures.push(error);
    stopping.abort(error);
  }

  const serving = await serve(cluster, settings, { log, listen, local, webhooks, signal });
  serving.done.catch((error: unknown) => signal.aborted || stopAll(error));
  await local?.confirm().catch(stopAll);
  const runControllers = (until: AbortSignal) =>
    Promise.all(
      controllers.map((one) =>
        one.run(cluster, scope, { signal: until, log, monitor, operator: settings }).catch(stopAll),
      ),
    );
  const controlling =
    leaderElection && controllers.length
      ? lead(cluster, { ...lease, name, signal, log, monitor }, runControllers).catch(stopAll)
      : runControllers(signal);

  async function runUntilStopped(): Promise<void> {
    await abortable(new Promise(() => undefined), signal).catch(() => undefined);
    // The last writes of the controllers still need the webhooks.
    await controlling;
    await serving.close(failures.length ? 0 : shutdownDelay);
    if (failures.length) throw failures[0];
  }
  const done = runUntilStopped();
  // Nobody need be waiting for `done`.
  done.catch((error: unknown) => log({ level: 'error', message: 'The operator has failed, and has stopped', error }));

  function stop(): Promise<void> {
    stopping.abort(new PerkindError(`The operator ${name} has been stopped`));
    return done;
  }
  const settled = (given: SettledOptions = {}) =>
    monitor.settled({ ...given, signal: anySignal(given.signal, signal) });

  const hasEndedStart = () => Promise.resolve(signal.aborted || !controllers.length || monitor.isReady());
  await poll(hasEndedStart, { interval: READY_INTERVAL });
  if (signal.aborted) await done;
  signal.throwIfAborted();
  return { port: serving.port, done, settled, stop, [Symbol.asyncDispose]: stop };
}
