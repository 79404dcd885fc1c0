import { checkOptions, FLAG } from '../../../util/check-options.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { Metrics } from './metrics.ts';
import type { Monitor, MonitorOptions } from '../running-types.ts';
import { settle, type Work } from './settle.ts';

interface Check extends Pick<Monitor, 'isHealthy' | 'isReady'> {
  /** A controller has it, and an election does not. */
  work?: () => Work;
}

const states = new WeakMap<Monitor, { checks: Set<Check>; metrics: Metrics | undefined }>();

/** Has a monitor ask this check, until the result is disposed. */
export function attach(monitor: Monitor | undefined, check: Check): Disposable & { metrics: Metrics | undefined } {
  const state = monitor && states.get(monitor);
  if (monitor && !state) throw new ConfigError('monitor must be what `await createMonitor()` gave');
  state?.checks.add(check);
  return { metrics: state?.metrics, [Symbol.dispose]: () => void state?.checks.delete(check) };
}

/**
 * Health, readiness and metrics, of the calls of `control` and `lead` that are given it as `monitor`.
 * @example const monitor = await createMonitor({ metrics: true });
 */
export async function createMonitor(options: MonitorOptions = {}): Promise<Monitor> {
  checkOptions('createMonitor', options, { metrics: FLAG });
  const metrics = options.metrics ? new (await import('./metrics.ts')).Metrics() : undefined;
  const checks = new Set<Check>();

  async function answer(path: string | undefined): Promise<[code: number, text: string]> {
    if (path === '/healthz') return monitor.isHealthy() ? [200, 'ok\n'] : [500, 'a reconcile is stuck\n'];
    if (path === '/readyz') return monitor.isReady() ? [200, 'ok\n'] : [503, 'not ready\n'];
    return path === '/metrics' && metrics ? [200, await metrics.text()] : [404, 'not found\n'];
  }

  const monitor: Monitor = {
    isHealthy: () => [...checks].every((check) => check.isHealthy()),
    isReady: () => checks.size > 0 && [...checks].every((check) => check.isReady()),
    settled: (options = {}) => settle(() => [...checks].flatMap(({ work }) => work?.() ?? []), options),
    metrics: () => metrics?.text() ?? Promise.reject(new ConfigError('createMonitor was not given { metrics: true }')),
    handler(request, response) {
      void answer(request.url?.split('?')[0]).then(([code, text]) => {
        response.writeHead(code, { 'Content-Type': 'text/plain; version=0.0.4; charset=utf-8' });
        response.end(text);
      });
    },
  };
  states.set(monitor, { checks, metrics });
  return monitor;
}
