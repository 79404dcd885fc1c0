import { ForbiddenError, type Cluster, type Kind } from '../../index.ts';
import type { OfKind } from '../../util/of-kind.ts';
import { abortable, anySignal } from '../../util/time.ts';
import { Caches } from './reconcile/caches.ts';
import type { ControlOptions } from './control-types.ts';
import { EventRecorder } from './status/events.ts';
import type { Reporting } from './failures/failure-reports.ts';
import { LeadershipEnded } from './election/lead.ts';
import { attach } from './monitor/monitor.ts';
import type { Parts } from './reconcile/parts.ts';
import { claimObjects } from './rivals.ts';
import { readSettings, type AnyOptions } from './settings.ts';
import { Triggers } from './queue/triggers.ts';
import type { View } from './cache/view.ts';
import { Workers } from './queue/workers.ts';

/** Milliseconds for an aborted reconcile to notice. */
const LAST_CHANCE = 1000;

/** Waits for the work, or for the signal, or for the time. False if the work has not ended by then. */
async function endsBefore(work: Promise<unknown>, signal: AbortSignal | undefined, timeout?: number): Promise<boolean> {
  const late = new AbortController();
  const timer = timeout === undefined ? undefined : setTimeout(() => late.abort(), timeout);
  const limit = anySignal(signal, late.signal);
  try {
    await abortable(work, limit);
    return true;
  } catch (error) {
    if (limit.aborted) return false;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function withRemedy(error: unknown): never {
  if (error instanceof ForbiddenError)
    error.message += '. It needs list and watch on each kind; rbacRules gives the rules';
  throw error;
}

function describeWatch({ client: { kind }, watches }: View): string {
  const names = watches.flatMap(({ source }) => source.scope.namespace ?? []);
  if (!names.length) return `Watching ${kind.kind} in ${kind.namespaced ? 'all namespaces' : 'the cluster'}`;
  return `Watching ${kind.kind} in the ${names.length > 1 ? 'namespaces' : 'namespace'} ${names.join(', ')}`;
}

/** Lets the reconciles under way finish, unless another leader may be at work by now. */
async function drain({ cluster, settings, events }: Parts, workers: Workers, stop: AbortSignal): Promise<void> {
  const lost = stop.reason instanceof LeadershipEnded ? stop.reason.lost : undefined;
  const drained = workers.drain();
  const flushed = drained.then(() => events.flush());
  if (await endsBefore(flushed, anySignal(lost, cluster.closed), settings.drainTimeout)) return;
  workers.abort(stop.reason);
  if (!(await endsBefore(drained, undefined, LAST_CHANCE)))
    settings.log({
      level: 'warn',
      message: 'It has stopped, but some reconciles ignore their signal and are still running',
    });
}

/**
 * Reconciles every object of a kind, and again whenever it or one of its children changes. Runs until the signal, then
 * lets the reconciles under way finish, and resolves. It rejects only at its start: for bad options, a refused list, or
 * another controller on the connection that has the same kind, field manager and objects.
 * @example await control(cluster, WebApp, { owns: [ConfigMap], signal, async reconcile(webApp, context) {} });
 */
export function control<Shape, Others extends readonly unknown[] = []>(
  cluster: Cluster,
  kind: Kind<Shape>,
  options: ControlOptions<OfKind<Shape>, Others>,
): Promise<void> {
  return runLoop(cluster, kind, options as unknown as AnyOptions);
}

export async function runLoop(cluster: Cluster, kind: Kind, options: AnyOptions, reporting?: Reporting): Promise<void> {
  const settings = readSettings(kind, options, cluster.fieldManager);
  const stop = anySignal(options.signal, cluster.closed);
  if (stop.aborted) return;
  using _claim = claimObjects(cluster, kind, settings, stop);

  let hasStarted = false;
  using monitored = attach(options.monitor, {
    isReady: () => hasStarted && caches.views.every(({ isReady }) => isReady),
    isHealthy: () => !workers.isStuck,
    work: () => ({ name: settings.name, hasStarted, caches, workers, events }),
  });
  const ended = new AbortController();
  const caches = new Caches(cluster, kind, settings);
  const events = new EventRecorder(cluster, settings, ended.signal);
  const triggers = new Triggers((key) => workers.queue.add(key));
  const parts = { cluster, settings, caches, triggers, events, reporting };
  const workers: Workers = new Workers(parts, monitored.metrics?.forController(settings.name, settings.concurrency));
  const addAll = () => caches.primary.keys().forEach((key) => workers.queue.addToBacklog(key));
  let resync: NodeJS.Timeout | undefined;
  try {
    settings.log({ level: 'info', message: describeWatch(caches.primary) });
    hasStarted = await endsBefore(Promise.all(caches.views.map((view) => view.started())), stop).catch(withRemedy);
    if (!hasStarted) return;
    const sources = triggers.listenTo(caches, settings, stop);
    addAll();
    resync = setInterval(addAll, settings.resync);
    settings.log({ level: 'info', message: 'Started' });
    await endsBefore(new Promise(() => undefined), stop);
    await drain(parts, workers, stop);
    workers.abort(stop.reason);
    if (!(await endsBefore(sources, undefined, LAST_CHANCE)))
      settings.log({
        level: 'warn',
        message: 'It has stopped, but some sources ignore their signal and are still running',
      });
    settings.log({ level: 'info', message: 'Stopped' });
  } finally {
    clearInterval(resync);
    ended.abort();
    await caches.close();
    workers.queue.close();
  }
}
