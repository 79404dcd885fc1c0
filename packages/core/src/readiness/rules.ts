import { asList, asText, dig } from '../json.ts';
import type { WireObject } from '../object.ts';
import { groupKindOf, type Kind } from '../schema/kind.ts';
import { resolve, rootOf } from '../schema/node.ts';
import type { WantedCondition } from '../types.ts';
import {
  conditionOf,
  failed,
  pending,
  quote,
  READY,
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
  const names = conditionOf(object, 'NamesAccepted');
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

/** The conditions by which controllers say "ready". The first that an object has decides. */
const READY_CONDITIONS = ['Ready', 'Available', 'Programmed', 'Accepted', 'Established', 'Succeeded'];

const statusNode = ({ schema }: Kind) => rootOf(schema).properties?.status;
const declaresConditions = (kind: Kind) => resolve(kind.schema, statusNode(kind)).properties?.conditions !== undefined;

function byConditions(kind: Kind, object: WireObject): Verdict {
  if (object.status === undefined)
    return declaresConditions(kind) ? pending('no controller has reported its status yet') : READY;
  const stale = staleness(object, dig(object, 'status', 'observedGeneration'));
  const stalled = trueCondition(object, 'Stalled') ?? trueCondition(object, 'Failed');
  const working = trueCondition(object, 'Reconciling');
  const type = READY_CONDITIONS.find((candidate) => conditionOf(object, candidate));
  if (stale) return stale;
  if (stalled) return staleness(object, stalled.observedGeneration) ?? failed(quote(stalled));
  if (working) return pending(quote(working));
  return type ? requireCondition(object, type) : READY;
}

/** Whether judging this object takes its kind's schema. */
export const needsSchema = (kind: Kind, object: WireObject, condition?: WantedCondition): boolean =>
  condition !== undefined || (object.status === undefined && kind.subresources.includes('status'));

export function readinessOf(kind: Kind, object: WireObject): Verdict {
  if (object.metadata.deletionTimestamp) return pending('it is being deleted');
  return RULES[groupKindOf(kind)]?.(object) ?? byConditions(kind, object);
}

/** A kind that cannot have conditions is judged by its readiness, so that one wait can cover mixed kinds. */
export function conditionVerdict(kind: Kind, object: WireObject, wanted: WantedCondition): Verdict {
  const readiness = readinessOf(kind, object);
  const status = resolve(kind.schema, statusNode(kind));
  const isFreeForm = statusNode(kind)
    ? !status.properties || status.open
    : (rootOf(kind.schema).open ?? !rootOf(kind.schema).properties);
  // A Service declares conditions, but Kubernetes itself sets none.
  const isIdleService = groupKindOf(kind) === 'Service' && dig(object, 'spec', 'type') !== 'LoadBalancer';
  if (isIdleService || (!declaresConditions(kind) && !isFreeForm)) return readiness;

  const {
    type,
    status: value,
    reason,
  } = typeof wanted === 'string' ? { type: wanted, status: undefined, reason: undefined } : wanted;
  const verdict =
    staleness(object, dig(object, 'status', 'observedGeneration')) ?? requireCondition(object, type, value, reason);
  if (verdict.state === 'ready' || readiness.state === 'ready' || readiness.reason === verdict.reason) return verdict;
  return { state: readiness.state, reason: `${verdict.reason}; ${readiness.reason}` };
}
