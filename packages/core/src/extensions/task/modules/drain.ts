import { WaitError } from '../../../entry/client.ts';
import { cordon, drain, uncordon, type DrainOptions } from '../../../ops.ts';
import { sameJson } from '../../../util/json.ts';
import { describeFailure } from '../failure.ts';
import { defineModule, type Context } from './context.ts';

const NAMES = ['name', 'state', 'pod_selectors|label_selectors', 'delete_options'];
const DELETE_OPTIONS = [
  ...['delete_emptydir_data', 'disable_eviction', 'force', 'ignore_daemonsets'],
  ...['terminate_grace_period', 'wait_sleep', 'wait_timeout'],
];

async function drainNode({ cluster, options, check, warn }: Context, name: string) {
  const given = options.section('delete_options', DELETE_OPTIONS);
  // An empty list is how a playbook says "none". Empty text is a slip, which the drain refuses.
  const hasNoSelectors = sameJson(options.raw('pod_selectors'), []);
  const how: DrainOptions = {
    check,
    labelSelector: hasNoSelectors ? undefined : options.texts('pod_selectors')?.join(),
    deleteEmptyDirData: given?.flag('delete_emptydir_data'),
    disableEviction: given?.flag('disable_eviction'),
    force: given?.flag('force'),
    ignoreDaemonSets: given?.flag('ignore_daemonsets'),
    gracePeriodSeconds: given?.number('terminate_grace_period'),
  };
  // Unset means no wait, and 0 no limit.
  const seconds = given?.number('wait_timeout');
  const timeout = seconds === 0 ? Infinity : (seconds ?? 0) * 1000;
  const givesUp = Date.now() + timeout;
  const { changed, evicted, ignored, warnings } = await drain(cluster, name, { ...how, wait: false, timeout });
  warnings.forEach(warn);
  if (ignored.length)
    warn(
      `Mirror pods and those of DaemonSets stay: ${ignored.map((pod) => `${pod.namespace}/${pod.name}`).join(', ')}`,
    );
  if (seconds !== undefined && !check) {
    // Each pod is on its way out by now, so a slow one is no failure.
    const left = Math.max(Math.ceil((givesUp - Date.now()) / 1000) * 1000, 0);
    await drain(cluster, name, { ...how, timeout: left }).catch((error: unknown) => {
      if (!(error instanceof WaitError)) throw error;
      warn(error.message);
    });
  }
  return { changed, result: `node ${name} ${changed ? 'drained' : 'already drained'}: ${evicted.length} pods evicted` };
}

export const run = defineModule('k8s_drain', NAMES, async (context) => {
  const { cluster, options, check } = context;
  const name = options.required('name');
  const state = options.choice('state', ['drain', 'cordon', 'uncordon']) ?? 'drain';
  if (state === 'drain')
    return drainNode(context, name).catch((error: unknown) =>
      describeFailure(error, { changed: error instanceof WaitError }),
    );
  const { changed } = await (state === 'cordon' ? cordon : uncordon)(cluster, name, { check });
  return { changed, result: `node ${name} ${changed ? '' : 'already '}${state}ed` };
});
