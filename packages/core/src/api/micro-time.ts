import { dig, isObject, type JsonObject } from '../util/json.ts';
import { formatGroupKind, type KindInfo } from '../schema/kind.ts';

const EVENT_TIMES = [['eventTime'], ['series', 'lastObservedTime']];

/** The fields of type MicroTime. A descriptor cannot tell them from other times, as both have the format date-time. */
export const MICRO_TIMES: Record<string, string[][]> = {
  Event: EVENT_TIMES,
  'Event.events.k8s.io': EVENT_TIMES,
  'Lease.coordination.k8s.io': [
    ['spec', 'acquireTime'],
    ['spec', 'renewTime'],
  ],
  'LeaseCandidate.coordination.k8s.io': [
    ['spec', 'pingTime'],
    ['spec', 'renewTime'],
  ],
};

const DECIMALS = /(?<=T\d\d:\d\d:\d\d)(?:\.(\d+))?(?=Z$|[+-]\d\d:\d\d$)/;

/** The server takes these times with exactly six decimals, and JavaScript writes three. Changes the object in place. */
export function padMicroTimes(kind: KindInfo, object: JsonObject): void {
  for (const path of MICRO_TIMES[formatGroupKind(kind)] ?? []) {
    const [parent, field = ''] = [dig(object, ...path.slice(0, -1)), path.at(-1)];
    if (isObject(parent) && typeof parent[field] === 'string')
      parent[field] = parent[field].replace(
        DECIMALS,
        (_, digits: string = '') => `.${digits.padEnd(6, '0').slice(0, 6)}`,
      );
  }
}
