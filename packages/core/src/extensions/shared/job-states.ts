import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { Target } from '../../entry/client.ts';

const hasCondition = (live: WireObject, ...types: string[]) =>
  asList(dig(live, 'status', 'conditions')).some(
    (condition) => types.includes(String(dig(condition, 'type'))) && dig(condition, 'status') === 'True',
  );

export const isJob = ({ apiVersion = '', kind }: Target): boolean => kind === 'Job' && apiVersion.startsWith('batch/');

export const isFailedJob = (live: WireObject): boolean => isJob(live) && hasCondition(live, 'Failed', 'FailureTarget');

/** Of a Job or a Pod. */
export const hasSucceeded = (live: WireObject): boolean =>
  isJob(live) ? hasCondition(live, 'Complete') : dig(live, 'status', 'phase') === 'Succeeded';
