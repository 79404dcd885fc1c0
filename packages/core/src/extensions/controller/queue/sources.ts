import type { Ref } from '../../../index.ts';
import { anySignal, backoff, sleep } from '../../../util/time.ts';
import { FailureLog } from '../failures/failure-log.ts';
import type { Log } from '../running-types.ts';
import type { Settings } from '../settings.ts';
import type { View } from '../cache/view.ts';

type Source = Settings['sources'][number];

/** A source that has run for so many milliseconds begins its back-off anew. */
const HEALTHY_RUN = 60_000;

interface Outlet {
  primary: View;
  objects: Parameters<Source>[1]['objects'];
  add: (key: string) => void;
  log: Log;
}

/** It never throws, as it is called from callbacks, where that would end the process. */
function enqueue({ primary, add, log }: Outlet, name: string, ref: Ref): void {
  try {
    const key = primary.keyOf(ref);
    if (primary.entryAt(key)) add(key);
  } catch (error) {
    log({ level: 'warn', message: `${name} has queued what is not { name, namespace }, which is ignored`, error });
  }
}

async function keepRunning(source: Source, name: string, outlet: Outlet, stop: AbortSignal): Promise<void> {
  const failureLog = new FailureLog(outlet.log, name);
  for (let failures = 0; !stop.aborted; failures++) {
    const began = performance.now();
    const failed = new AbortController();
    const signal = anySignal(stop, failed.signal);
    const enqueueWhileRunning = (ref: Ref) => {
      if (!signal.aborted) enqueue(outlet, name, ref);
    };
    try {
      await source(enqueueWhileRunning, { signal, objects: outlet.objects });
      break;
    } catch (error) {
      if (stop.aborted) break;
      failed.abort(error);
      if (performance.now() - began > HEALTHY_RUN) {
        failures = 0;
        failureLog.close();
      }
      failureLog.failed(name, undefined, `${name} failed, and is started again`, error);
    }
    await sleep(backoff(failures), stop).catch(() => undefined);
  }
  failureLog.close();
}

/** Resolves once each has returned, or has ended after the signal. It never rejects. */
export async function runSources(sources: readonly Source[], outlet: Outlet, stop: AbortSignal): Promise<void> {
  await Promise.all(sources.map((source, index) => keepRunning(source, `sources[${index}]`, outlet, stop)));
}
