import { asText } from '../../util/json.ts';
import { isPodReady, type Pod } from '../../util/pods.ts';

/** Timestamps sort as text. Pods of the same second go by name. */
const ageOrder = ({ metadata }: Pod) => `${asText(metadata.creationTimestamp)} ${metadata.name}`;

/** The pod that stands for some pods: `current` while it is ready, or else the oldest that is ready, or else the oldest. */
export function bestPod(pods: Pod[], current?: Pod): Pod | undefined {
  const oldestFirst = pods.toSorted((a, b) => (ageOrder(a) < ageOrder(b) ? -1 : 1));
  const ready = oldestFirst.filter(isPodReady);
  return ready.find(({ metadata }) => metadata.uid === current?.metadata.uid) ?? ready[0] ?? oldestFirst[0];
}
