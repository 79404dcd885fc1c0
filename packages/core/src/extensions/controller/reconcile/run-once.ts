import { NotFoundError, type Cluster, type Kind, type Ref } from '../../../index.ts';
import { abortable, anySignal } from '../../../util/time.ts';
import { Attempts, DeadlinePassed } from '../queue/attempts.ts';
import { Caches } from './caches.ts';
import type { ReconcileEnding } from '../controller-types.ts';
import { EventRecorder } from '../status/events.ts';
import type { Reporting } from '../failures/failure-reports.ts';
import { notServed } from './presence.ts';
import { readSettings, type AnyOptions } from '../settings.ts';
import { Triggers } from '../queue/triggers.ts';

/** One turn of the loop, for one object. No change, source or failure brings another. */
export async function runOnce(
  cluster: Cluster,
  kind: Kind,
  ref: Ref,
  options: AnyOptions,
  reporting: Reporting,
): Promise<ReconcileEnding> {
  const settings = readSettings(kind, options, cluster.fieldManager);
  const ended = new AbortController();
  const signal = anySignal(options.signal, cluster.closed, ended.signal);
  const caches = new Caches(cluster, kind, settings);
  const events = new EventRecorder(cluster, settings, anySignal(options.signal, cluster.closed));
  const attempts = new Attempts({ cluster, settings, caches, events, reporting, triggers: new Triggers(() => {}) });
  let deadline: NodeJS.Timeout | undefined;
  try {
    await abortable(Promise.all(caches.views.map((view) => view.syncedOrAbsent())), signal);
    for (const { client, watches } of caches.views) {
      if (watches.some(({ isAbsent }) => isAbsent) && !caches.presence.isOptional(client.kind))
        throw notServed(
          client.kind,
          'the controller would wait for it, as it is not given as { kind, optional: true }',
        );
    }
    const key = caches.primary.keyOf(ref);
    if (!caches.primary.read(key)) {
      const why = `it is not among the objects that the controller ${settings.name} selects`;
      throw new NotFoundError(attempts.target(key), { code: 404, reason: 'NotFound' }, why);
    }
    deadline = setTimeout(() => ended.abort(new DeadlinePassed(settings.timeout)), settings.timeout);
    const item = { key, isBacklog: false, waited: 0 };
    const { outcome, delay, error } = await attempts.run(item, signal, () => clearTimeout(deadline));
    await events.flush();
    return { requeueAfter: outcome === 'requeue_after' ? delay : undefined, error };
  } finally {
    clearTimeout(deadline);
    ended.abort();
    await caches.close();
  }
}
