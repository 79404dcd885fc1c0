import { ForbiddenError } from '../../util/errors.ts';
import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { exceededQuota } from '../../util/status-ids.ts';

const UNITS: Record<string, number> = { n: 1e-9, u: 1e-6, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15, E: 1e18 };

function amount(quantity: unknown): number {
  const [, digits, unit = '', isBinary] = /^(.*\d\.?)([a-zA-Z])?(i)?$/.exec(String(quantity)) ?? [];
  return (Number(digits) || 0) * (isBinary ? 1024 ** ('KMGTPE'.indexOf(unit) + 1) : (UNITS[unit] ?? 1));
}

/** How much an object takes of something that a quota limits. */
function usage(object: WireObject, limited: string): number {
  const spec = (...path: string[]) => dig(object, 'spec', ...path);
  if (limited.endsWith('requests.storage')) return amount(spec('resources', 'requests', 'storage'));
  if (limited === 'services.loadbalancers') return Number(spec('type') === 'LoadBalancer');
  if (limited === 'services.nodeports') return asList(spec('ports')).filter((port) => dig(port, 'nodePort')).length;
  if (object.kind !== 'Pod' || limited === 'count/pods') return 1;
  if (['Succeeded', 'Failed'].includes(dig(object, 'status', 'phase') as string)) return 0;
  if (limited === 'pods') return 1;
  const [, side = 'requests', name = ''] = /^(?:(requests|limits)\.)?(.*)$/.exec(limited) ?? [];
  return asList(spec('containers')).reduce<number>((sum, each) => sum + amount(dig(each, 'resources', side, name)), 0);
}

export const isOverQuota = (error: unknown): error is ForbiddenError =>
  error instanceof ForbiddenError && error.id === 'quota-exceeded';

/** Whether what a quota refused would fit once `live` is gone. */
export function fitsAfterDelete(live: WireObject, { status }: ForbiddenError): boolean {
  const quota = exceededQuota(status);
  const [requested, used, limited] = (quota ? [quota.requested, quota.used, quota.limited] : []).map(
    (list) => new Map(list.split(',').map((pair) => [pair.split('=')[0] ?? '', amount(pair.split('=')[1])])),
  );
  // Sums of thousandths are not exact.
  const fits = ([name, wanted]: [string, number]) =>
    (used?.get(name) ?? 0) - usage(live, name) + wanted <= (limited?.get(name) ?? 0) + 1e-9;
  return [...(requested ?? [])].every(fits);
}
