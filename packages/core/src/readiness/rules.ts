import { asList, asText, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { acceptedByParents } from './parents.ts';
import {
  findCondition,
  failed,
  pending,
  quote,
  READY,
  READY_CONDITIONS,
  requireCondition,
  staleness,
  trueCondition,
  type Verdict,
} from './verdict.ts';
import { daemonSet, deployment, job, pod, replicaSet, statefulSet } from './workloads.ts';

function inPhase(object: WireObject, wanted: string, fatal?: string): Verdict {
  const phase = asText(dig(object, 'status', 'phase')) ?? 'Pending';
  return phase === wanted ? READY : (phase === fatal ? failed : pending)(`it is ${phase}, not ${wanted}`);
}

function service(object: WireObject): Verdict {
  const lacksAddress =
    dig(object, 'spec', 'type') === 'LoadBalancer' && !asList(dig(object, 'status', 'loadBalancer', 'ingress')).length;
  return lacksAddress ? pending('its load balancer has no address yet') : READY;
}

function definition(object: WireObject): Verdict {
  const names = findCondition(object, 'NamesAccepted');
  return names?.status === 'False' ? failed(quote(names)) : requireCondition(object, 'Established');
}

const RULES: Record<string, (object: WireObject) => Verdict> = {
  'Deployment.apps': deployment,
  'DeploymentConfig.apps.openshift.io': deployment,
  'StatefulSet.apps': statefulSet,
  'DaemonSet.apps': daemonSet,
  'ReplicaSet.apps': replicaSet,
  ReplicationController: replicaSet,
  Pod: pod,
  'Job.batch': job,
  Service: service,
  PersistentVolumeClaim: (object) => inPhase(object, 'Bound', 'Lost'),
  Namespace: (object) => inPhase(object, 'Active'),
  'CustomResourceDefinition.apiextensions.k8s.io': definition,
  'APIService.apiregistration.k8s.io': (object) => requireCondition(object, 'Available'),
};

function byConditions(object: WireObject): Verdict {
  const stale = staleness(object, dig(object, 'status', 'observedGeneration'));
  const stalled = trueCondition(object, 'Stalled') ?? trueCondition(object, 'Failed');
  const working = trueCondition(object, 'Reconciling');
  const type = READY_CONDITIONS.find((candidate) => findCondition(object, candidate));
  const ready = findCondition(object, 'Ready');
  // A controller that fails on a spec may say so in the condition alone.
  if (stale && ready?.status === 'False' && ready.observedGeneration === object.metadata.generation)
    return pending(quote(ready));
  if (stale) return stale;
  if (stalled) return staleness(object, stalled.observedGeneration) ?? failed(quote(stalled));
  if (working) return pending(quote(working));
  return type ? requireCondition(object, type) : acceptedByParents(object);
}

export const hasOwnRule = (kind: Kind): boolean => formatGroupKind(kind) in RULES;

/** Such a Job deletes itself once it has finished. */
export const hasTimeToLive = (kind: Kind, object: WireObject): boolean =>
  formatGroupKind(kind) === 'Job.batch' && dig(object, 'spec', 'ttlSecondsAfterFinished') !== undefined;

export const hasFinished = (kind: Kind, object: WireObject): boolean =>
  hasTimeToLive(kind, object) && job(object).state !== 'pending';

/** What the object itself shows. One that shows nothing is ready. */
export function judgeReadiness(kind: Kind, object: WireObject): Verdict {
  if (object.metadata.deletionTimestamp && !hasFinished(kind, object)) return pending('it is being deleted');
  return (RULES[formatGroupKind(kind)] ?? byConditions)(object);
}
