import { createMonitor, type SettledOptions } from '../../controller.ts';
import { PerkindError, type Cluster } from '../../index.ts';
import { checkOptions } from '../../util/check-options.ts';
import { poll } from '../../util/retry.ts';
import { abortable, anySignal } from '../../util/time.ts';
import { safeLog } from '../shared/log.ts';
import { serve } from './serve.ts';
import type { Settings } from './settings.ts';
import type { RunningOperator, StartOptions } from './types.ts';

/** Milliseconds between two looks at whether the caches are complete. */
const READY_INTERVAL = 5;

export async function start(cluster: Cluster, settings: Settings, options: StartOptions = {}): Promise<RunningOperator> {
  checkOptions('start', options, { signal: true, log: true, monitor: true, local: true });
  const { name, controllers, scope } = settings;
  const { local, monitor = await createMonitor() } = options;
  const log = safeLog(options.log, name);
  const stopping = new AbortController();
  const signal = anySignal(options.signal, stopping.signal, cluster.closed);
  signal.throwIfAborted();

  const failures: unknown[] = [];
  function stopAll(error: unknown): void {
    failures.push(error);
    stopping.abort(error);
  }

  const serving = await serve(cluster, settings, { log, local, signal });
  serving.done.catch((error: unknown) => signal.aborted || stopAll(error));
  await local?.confirm().catch(stopAll);
  const controlling = controllers.map((one) => one.run(cluster, scope, { signal, log, monitor }).catch(stopAll));

  async function runUntilStopped(): Promise<void> {
    await abortable(new Promise(() => undefined), signal).catch(() => undefined);
    // The last writes of the controllers still need the webhooks.
    await Promise.all(controlling);
    await serving.close();
    if (failures.length) throw failures[0];
  }
  const done = runUntilStopped();
  // Nobody need be waiting for `done`.
  done.catch((error: unknown) => log({ level: 'error', message: 'The operator has failed, and has stopped', error }));

  function stop(): Promise<void> {
    stopping.abort(new PerkindError(`The operator ${name} has been stopped`));
    return done;
  }
  const settled = (given: SettledOptions = {}) => monitor.settled({ ...given, signal: anySignal(given.signal, signal) });

  const hasEndedStart = () => Promise.resolve(signal.aborted || !controllers.length || monitor.isReady());
  await poll(hasEndedStart, { interval: READY_INTERVAL });
  if (signal.aborted) await done;
  signal.throwIfAborted();
  return { done, settled, stop, [Symbol.asyncDispose]: stop };
}
