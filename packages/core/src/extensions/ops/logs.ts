import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { ConfigError, type Cluster } from '../../entry/client.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { containerStatuses, hasPodFinished, type Pod } from '../../util/pods.ts';
import { describeTarget } from '../../util/text.ts';
import { anySignal } from '../../util/time.ts';
import { POD } from '../shared/built-in.ts';
import { ContainerLog } from './container-log.ts';
import { listPods, readTarget, selectPods, toTarget } from './targets.ts';
import type { LogLine, LogsOptions, PodTarget, TypedTarget } from './types.ts';

const startedContainers = (pod: Pod, only: string | undefined) =>
  containerStatuses(pod).filter(
    ({ name, state, lastState }) =>
      (only === undefined || name === only) && (state?.running ?? state?.terminated ?? lastState?.terminated),
  );

/** A misspelt name would otherwise be an empty log. */
function checkContainer(pods: Pod[], container: string | undefined): void {
  const fields = ['initContainers', 'containers', 'ephemeralContainers'];
  const names = new Set(
    pods.flatMap(({ spec }) => fields.flatMap((field) => asList(dig(spec, field)))).map((one) => dig(one, 'name')),
  );
  if (pods[0] && container !== undefined && !names.has(container))
    throw new ConfigError(
      `${describeTarget(toTarget(pods[0]))} has no container ${container}; it has ${[...names].join(', ')}`,
    );
}

function checkWholeNumber(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least)) return;
  throw new ConfigError(`logs: ${name} must be a whole number${least ? `, ${least} or more` : ''}`);
}

async function* followAll(cluster: Cluster, object: WireObject, only: string | undefined, options: LogsOptions) {
  const { signal: given, follow, ...limits } = options;
  const done = new AbortController();
  const signal = anySignal(given, done.signal, cluster.closed);
  const lines = new PassThrough({ objectMode: true, highWaterMark: 256 }).setMaxListeners(0);
  const followed = new Map<string, Map<string, ContainerLog>>();
  const readers = new Set<Promise<void>>();

  function fail(error: unknown): void {
    if (!done.signal.aborted) lines.destroy((signal.reason ?? error) as Error);
  }

  async function passOn(source: AsyncIterable<LogLine>): Promise<void> {
    for await (const line of source) if (!lines.write(line)) await once(lines, 'drain', { signal: anySignal(signal) });
  }

  function followPod(pod: Pod, isGone: boolean, wasThere: boolean): void {
    const logs = followed.get(pod.metadata.uid) ?? new Map<string, ContainerLog>();
    for (const log of logs.values()) log.update(pod, isGone);
    if (isGone) {
      followed.delete(pod.metadata.uid);
      return;
    }
    followed.set(pod.metadata.uid, logs);
    for (const { name, restartCount = 0 } of startedContainers(pod, only).filter(({ name }) => !logs.has(name))) {
      const log = new ContainerLog(cluster, pod, name, wasThere ? limits : {}, signal);
      const reader: Promise<void> = passOn(log.follow(wasThere ? restartCount : 0))
        .catch(fail)
        .finally(() => readers.delete(reader));
      logs.set(name, log);
      readers.add(reader);
    }
  }

  async function watchPods(): Promise<void> {
    let hasSynced = false;
    const onSynced = () => {
      hasSynced = true;
    };
    for await (const event of cluster.api(POD).watch({ ...selectPods(object), signal, onSynced })) {
      const pod = event.object as Pod;
      const isGone = event.type === 'DELETED';
      followPod(pod, isGone, !hasSynced);
      if (object.kind === 'Pod' && (isGone || hasPodFinished(pod))) break;
    }
    await Promise.all(readers);
    lines.end();
  }

  const watching = watchPods().catch(fail);
  try {
    yield* lines as AsyncIterable<LogLine>;
  } finally {
    done.abort();
    await Promise.all([watching, ...readers]);
  }
}

/**
 * The lines of every container of a target's pods. Those of one container are in order.
 * @example for await (const { pod, line } of logs(cluster, { kind: 'Deployment', name: 'web' }, { follow: true })) console.log(pod, line);
 */
export async function* logs(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  options: LogsOptions = {},
): AsyncGenerator<LogLine, void, void> {
  checkOptions('logs', options, { follow: FLAG, tailLines: true, sinceSeconds: true, signal: true });
  const { follow, signal, ...limits } = options;
  checkWholeNumber('tailLines', limits.tailLines, 0);
  checkWholeNumber('sinceSeconds', limits.sinceSeconds, 1);
  const object = await readTarget(cluster, target, signal);
  const pods = !follow || target.container !== undefined ? await listPods(cluster, object, signal) : [];
  checkContainer(pods, target.container);
  if (follow) return yield* followAll(cluster, object, target.container, options);
  for (const pod of pods)
    for (const { name } of startedContainers(pod, target.container))
      yield* new ContainerLog(cluster, pod, name, limits, signal).read();
}
