// An operator as a whole process.
import { createMonitor } from '../../../controller.ts';
import { ConfigError, connect } from '../../../index.ts';
import { safeLog } from '../../shared/log.ts';
import { MONITOR_PORT, WEBHOOK_PORT } from '../ports.ts';
import type { Settings } from '../settings.ts';
import { start } from '../start.ts';
import type { RunningOperator } from '../types.ts';
import { readAddress } from './address.ts';
import { jsonLog } from './json-log.ts';
import { serveProbes } from './probes.ts';

/** Milliseconds for a Service to stop sending requests to a pod that is being deleted. */
const SHUTDOWN_DELAY = 5000;

async function startInProcess(settings: Settings, signal: AbortSignal): Promise<RunningOperator> {
  const { name, controllers, servesWebhooks } = settings;
  const log = safeLog(jsonLog, name);
  const listen = readAddress('PERKIND_WEBHOOK_ADDRESS', WEBHOOK_PORT);
  const monitor = await createMonitor({ metrics: true });
  let hasStarted = false;
  // Caches may need the conversion webhook, which a Service offers only from ready pods.
  const needsCaches = controllers.length > 0 && !servesWebhooks;
  const isReady = () => hasStarted && !signal.aborted && (!needsCaches || monitor.isReady());
  const port = await serveProbes(readAddress('PERKIND_MONITOR_ADDRESS', MONITOR_PORT), monitor, isReady);
  log({ level: 'info', message: `Serving probes and metrics on port ${port}` });

  const cluster = await connect({ onWarning: (message) => log({ level: 'warn', message }) });
  log({ level: 'info', message: `Starting in the namespace ${cluster.namespace} of ${cluster.server}` });
  const shutdownDelay = process.env.KUBERNETES_SERVICE_HOST ? SHUTDOWN_DELAY : 0;
  const running = await start(cluster, settings, {
    signal,
    log: jsonLog,
    monitor,
    listen,
    leaderElection: true,
    shutdownDelay,
  });
  if (running.port) log({ level: 'info', message: `Serving webhooks on port ${running.port}` });
  hasStarted = true;
  return running;
}

/** What `Operator.run` does. */
export async function run(settings: Settings): Promise<never> {
  if (process.env.PERKIND_LOADING_OPERATOR)
    throw new ConfigError(
      'run() was called while perkind loaded the file; only export the operator, or call it under "if (import.meta.main)"',
    );
  const log = safeLog(jsonLog, settings.name);
  const stopping = new AbortController();
  let hasFailed = false;

  function onSignal(signal: string): void {
    if (stopping.signal.aborted) {
      log({ level: 'warn', message: `Ending at once, on a second ${signal}` });
      process.exit(1);
    }
    log({ level: 'info', message: `Stopping, on ${signal}` });
    stopping.abort();
  }
  // It still stops in order, which frees the Lease for another replica at once.
  function onUncaught(error: unknown): void {
    log({ level: 'error', message: 'Stopping, as nothing has caught an error', error });
    hasFailed = true;
    stopping.abort();
  }
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal).on('uncaughtException', onUncaught);
  // With nobody to read the log, each report of that would fail in turn.
  process.stdout.on('error', () => undefined);

  try {
    const running = await startInProcess(settings, stopping.signal);
    // It has logged its failure.
    await running.done.catch(() => (hasFailed = true));
  } catch (error) {
    if (error !== stopping.signal.reason) {
      log({ level: 'error', message: 'The operator cannot start', error });
      hasFailed = true;
    }
  }
  // What the operator's own code holds open must not keep the process alive.
  await new Promise((resolve) => process.stdout.write('', resolve));
  process.exit(hasFailed ? 1 : 0);
}
