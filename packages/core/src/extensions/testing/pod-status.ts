import type { Container, Pod } from './pod.ts';
import { timestamp } from '../../util/time.ts';

const ANNOTATION = 'perkind.dev/simulate';

/** What a pod's containers are doing. */
type Stage = 'running' | 'unready' | 'crashing' | 'completed' | 'failed' | 'killed' | 'misconfigured';

const EXIT_CODES: Partial<Record<Stage, number>> = { completed: 0, failed: 1, killed: 143 };
const PHASES: Partial<Record<Stage, string>> = {
  completed: 'Succeeded',
  failed: 'Failed',
  killed: 'Failed',
  misconfigured: 'Pending',
};

export const hasEnded = ({ status }: Pod): boolean => status.phase === 'Succeeded' || status.phase === 'Failed';

export const isCrashLooping = ({ status }: Pod): boolean =>
  status.containerStatuses?.[0]?.state.waiting?.reason === 'CrashLoopBackOff';

function nextStage({ metadata, spec, status }: Pod): Stage {
  if (metadata.deletionTimestamp) return 'killed';
  switch (metadata.annotations?.[ANNOTATION]) {
    case undefined:
      return spec.restartPolicy !== 'Always' && status.phase === 'Running' ? 'completed' : 'running';
    case 'run':
      return 'running';
    case 'unready':
      return 'unready';
    case 'fail':
      return spec.restartPolicy === 'Never' ? 'failed' : 'crashing';
    default:
      return 'misconfigured';
  }
}

function containerState(stage: Stage, startedAt: string, finishedAt: string): object {
  const exitCode = EXIT_CODES[stage];
  if (exitCode !== undefined)
    return { terminated: { exitCode, reason: exitCode ? 'Error' : 'Completed', startedAt, finishedAt } };
  if (stage === 'crashing') return { waiting: { reason: 'CrashLoopBackOff', message: `${ANNOTATION} is fail` } };
  if (stage === 'misconfigured')
    return { waiting: { reason: 'CreateContainerConfigError', message: `${ANNOTATION} must be fail, unready or run` } };
  return { running: { startedAt } };
}

/** The kubelet's conditions. Those of readiness gates are left to their owners. */
function describeConditions({ spec, status }: Pod, stage: Stage): object[] {
  const current = new Map(status.conditions?.map((condition) => [condition.type, condition.status]));
  const gatesAreOpen = (spec.readinessGates ?? []).every(({ conditionType }) => current.get(conditionType) === 'True');
  const ended = stage === 'completed' ? 'PodCompleted' : 'PodFailed';
  const notRunning = stage in EXIT_CODES ? ended : 'ContainersNotReady';
  const containersFault = stage === 'running' ? null : notRunning;
  const faults = {
    PodScheduled: null,
    Initialized: null,
    ContainersReady: containersFault,
    Ready: containersFault ?? (gatesAreOpen ? null : 'ReadinessGatesNotReady'),
  };
  return Object.entries(faults).map(([type, reason]) => {
    const status = reason ? 'False' : 'True';
    return { type, status, reason, ...(current.get(type) !== status && { lastTransitionTime: timestamp() }) };
  });
}

/** A strategic merge patch of the status. For a pod that stays as it is, it changes nothing, and so makes no event. */
export function nextStatus(pod: Pod, podIP: string): object {
  const stage = nextStage(pod);
  const { startTime = timestamp(), containerStatuses } = pod.status;
  // One restart a second, so that a Job that restarts on failure reaches its backoffLimit.
  const crashes = stage === 'crashing' ? Math.ceil((Date.now() - Date.parse(startTime)) / 1000) : 0;
  const restartCount = Math.max(crashes, containerStatuses?.[0]?.restartCount ?? 0);
  const describe = ({ name, image }: Container, now: Stage, finishedAt = timestamp()) => ({
    name,
    image,
    imageID: '',
    ready: now === 'running',
    started: now === 'running' || now === 'unready',
    restartCount: 0,
    state: containerState(now, startTime, finishedAt),
    ...(now === 'crashing' && { lastState: containerState('failed', startTime, startTime) }),
  });
  const describeInit = (container: Container) =>
    container.restartPolicy === 'Always'
      ? describe(container, stage in EXIT_CODES ? 'completed' : 'running')
      : { ...describe(container, 'completed', startTime), ready: true };
  return {
    phase: PHASES[stage] ?? 'Running',
    startTime,
    podIP,
    podIPs: [{ ip: podIP }],
    conditions: describeConditions(pod, stage),
    initContainerStatuses: pod.spec.initContainers?.map(describeInit),
    containerStatuses: pod.spec.containers.map((container) => ({ ...describe(container, stage), restartCount })),
  };
}
