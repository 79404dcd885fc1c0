import { ConfigError, NotFoundError } from '../../../entry/client.ts';
import type { WireObject } from '../../../util/object.ts';
import { podSelector, type Pod } from '../../../util/pods.ts';
import { bestPod } from '../../shared/best-pod.ts';
import { POD } from '../../shared/built-in.ts';
import { findKind } from '../../shared/find-kind.ts';
import { defineModule, type Context } from './context.ts';

const NAMES = [
  ...['kind', 'api_version', 'name', 'namespace', 'label_selectors'],
  ...['container', 'all_containers', 'previous', 'since_seconds', 'tail_lines'],
];

/** The named pod; or the best of those that the labels or the named object select. One that is not ready has a log too. */
async function findPod({ cluster, options }: Context): Promise<Pod> {
  const name = options.text('name');
  const namespace = options.text('namespace');
  const kind = options.text('kind') ?? 'Pod';
  let labelSelector = options.texts('label_selectors')?.join();
  options.exclusive('name', 'label_selectors', Boolean(name && labelSelector));
  if (name) {
    const api = cluster.api(
      kind === 'Pod' ? POD : await findKind(cluster, { kind, apiVersion: options.text('api_version') }),
    );
    const object = (await api.get({ name, namespace })) as WireObject;
    if (object.kind === 'Pod') return object as Pod;
    labelSelector = podSelector(object);
    if (!labelSelector) throw new ConfigError(`The ${kind} ${name} has no selector, and so no pods`);
  }
  if (!labelSelector) throw new ConfigError('name or label_selectors is required');
  const pods = (await Array.fromAsync(cluster.api(POD).list({ namespace, labelSelector }))) as Pod[];
  const pod = bestPod(pods);
  if (pod) return pod;
  throw new NotFoundError({ kind: 'Pod', namespace }, { code: 404, reason: 'NotFound' }, `none has ${labelSelector}`);
}

export const run = defineModule('k8s_log', NAMES, async (context) => {
  const { cluster, options } = context;
  const isAll = options.flag('all_containers');
  options.exclusive('container', 'all_containers', Boolean(isAll) && options.has('container'));
  const query = {
    previous: options.flag('previous'),
    sinceSeconds: options.number('since_seconds'),
    tailLines: options.number('tail_lines'),
  };
  const { metadata, spec } = await findPod(context);
  const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}/log`;
  const containers = isAll ? spec.containers.map(({ name }) => name) : [options.text('container')];
  const logs = containers.map((container) =>
    cluster.request<string | undefined>(path, { query: { ...query, container } }),
  );
  const log = (await Promise.all(logs)).join('');
  return { log, log_lines: log.split('\n') };
});
