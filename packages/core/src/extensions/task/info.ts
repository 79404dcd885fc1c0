import {
  WaitError,
  type Api,
  type Cluster,
  type Kind,
  type KubernetesObject,
  type Stored,
  type Wait,
} from '../../entry/client.ts';
import { formatApiVersion, splitApiVersion } from '../../spec.ts';
import { ConfigError, KindNotServedError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { sleep } from '../../util/time.ts';
import { poll } from '../../util/retry.ts';
import { findKind } from '../shared/find-kind.ts';
import { withCluster } from './connection.ts';
import { INFO_OPTIONS } from './option-names.ts';
import { readParameters, type Options } from './parameters.ts';
import { createPresenter } from './present.ts';
import { readWaitOptions } from './read-options.ts';

type AnyKind = Kind<KubernetesObject>;
type Found = Stored<KubernetesObject>;

/** Undefined where the whole group is missing, which playbooks probe for. A misspelt kind is still an error. */
export async function probeKind(
  cluster: Cluster,
  kind: string,
  apiVersion: string | undefined,
  warn: (text: string) => void,
) {
  try {
    return await findKind(cluster, { kind, apiVersion });
  } catch (error) {
    if (!(error instanceof KindNotServedError) || error.servedVersions.length) throw error;
    const { group } = splitApiVersion(apiVersion ?? '');
    const isOfGroup = (served: string) => splitApiVersion(served).group === group;
    if (!group || (await cluster.apiVersions()).some(isOfGroup)) throw error;
    warn(error.message);
    return undefined;
  }
}

export async function select(
  api: Api<KubernetesObject>,
  kind: AnyKind,
  options: Options,
  metadataOnly = false,
): Promise<Found[]> {
  const name = options.text('name');
  const namespace = options.text('namespace');
  const labelSelector = options.texts('label_selectors')?.join(',');
  const fieldSelector = options.texts('field_selectors')?.join(',');
  if (name && (namespace || !kind.namespaced) && !labelSelector && !fieldSelector) {
    const object = await api.find({ name, namespace }, { metadataOnly });
    return object ? [{ ...object }] : [];
  }
  const found: Found[] = [];
  for await (const object of api.list({
    namespace,
    allNamespaces: !namespace,
    labelSelector,
    fieldSelector,
    metadataOnly,
  }))
    if (!name || object.metadata.name === name) found.push({ ...object });
  return found;
}

/** Undefined if none came to match in time. */
async function selectWhenReady(
  api: Api<KubernetesObject>,
  kind: AnyKind,
  options: Options,
  wait: Wait<Found> & { timeout: number; pollInterval: number },
): Promise<Found[] | undefined> {
  const deadline = Date.now() + wait.timeout;
  const timeLeft = () => Math.max(deadline - Date.now(), 0);

  /** Undefined for one that goes instead, as the old pods of a rollout do. */
  async function whenReady({ metadata: { name, namespace, deletionTimestamp } }: Found) {
    if (deletionTimestamp && !options.has('name')) return undefined;
    // In whole seconds, as the error names it.
    const timeout = Math.min(Math.ceil(timeLeft() / 1000) * 1000, wait.timeout);
    const ref = { name, namespace };
    const done = new AbortController();
    const { signal } = done;
    // Most are ready at the first look, and need no second watch.
    const gone = sleep(1000, signal).then(() =>
      api.waitFor(ref, { for: 'deleted', timeout: Infinity, pollInterval: wait.pollInterval, signal }),
    );
    return Promise.race([api.waitFor(ref, { ...wait, timeout, signal }), gone]).finally(() => done.abort());
  }

  async function whenAllReady() {
    const found = await select(api, kind, options);
    const ready: Found[] = [];
    let hasLostOne = false;
    for (const one of found) {
      const object = await whenReady(one);
      if (object) ready.push(object);
      else hasLostOne ||= !one.metadata.deletionTimestamp;
    }
    return ready.length && !hasLostOne ? ready : undefined;
  }

  return poll(whenAllReady, { timeout: wait.timeout, interval: Math.min(wait.pollInterval, 1000) });
}

/** Ansible's `k8s_info`. With `mayFindNone`, a wait for what never appears is no failure, as in kubernetes.core. */
export async function runInfoTask(parameters: unknown, mayFindNone = false): Promise<JsonObject> {
  const options = readParameters('k8s_info', parameters, INFO_OPTIONS);
  const kind = options.text('kind');
  if (!kind) throw new ConfigError('k8s_info needs the parameter kind');
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const wait = readWaitOptions(options, warn);
  const presenter = createPresenter(options, warn);
  const metadataOnly = options.flag('metadata_only');

  return withCluster('k8s_info', options, undefined, warn, async (cluster) => {
    const served = await probeKind(cluster, kind, options.text('api_version'), warn);
    if (!served) return { changed: false, api_found: false, resources: [], msg: warnings.at(-1), warnings };
    const api = cluster.api(served);
    const found = await (wait
      ? selectWhenReady(api, served, options, wait)
      : select(api, served, options, metadataOnly));
    if (!found) {
      const late = `timed out after ${Number(wait?.timeout) / 1000} s: none matches`;
      const error = new WaitError({ kind: served.kind }, 'timeout', late, {});
      if (!mayFindNone) throw error;
      warn(error.message);
    }
    // A Secret's annotations may hold its values, so its metadata is shown as a Secret's.
    const showMetadata = ({ metadata }: Found) => ({
      ...presenter.show({ apiVersion: formatApiVersion(served), kind: served.kind, metadata }),
      ...{ apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata' },
    });
    const resources = (found ?? []).map((one) => (metadataOnly ? showMetadata(one) : presenter.show(one)));
    return { changed: false, api_found: true, resources, warnings };
  });
}
