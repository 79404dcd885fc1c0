import { findKind, WaitError } from '../../client/for-extensions.ts';
import type { Api, Cluster, Kind, KubernetesObject, Stored, Wait } from '../../index.ts';
import { splitApiVersion } from '../../spec.ts';
import { ConfigError, KindNotServedError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { didYouMean } from '../../util/text.ts';
import { sleep } from '../../util/time.ts';
import { withCluster } from './connection.ts';
import { INFO_OPTIONS } from './option-names.ts';
import { Options, splitParameters } from './parameters.ts';
import { createPresenter } from './present.ts';
import { readWaitOptions } from './read-options.ts';

type AnyKind = Kind<KubernetesObject>;
type Found = Stored<KubernetesObject>;

/** Undefined where the whole group is missing, which playbooks probe for. A misspelt kind is still an error. */
async function probeKind(cluster: Cluster, kind: string, apiVersion: string | undefined, warn: (text: string) => void) {
  try {
    return await findKind(cluster, { kind, apiVersion });
  } catch (error) {
    if (!(error instanceof KindNotServedError) || error.servedVersions.length) throw error;
    const { group } = splitApiVersion(apiVersion ?? '');
    const { groups } = await cluster.request<{ groups: { name: string }[] }>('/apis');
    if (!group || groups.some(({ name }) => name === group)) throw error;
    warn(error.message);
    return undefined;
  }
}

async function select(api: Api<KubernetesObject>, kind: AnyKind, options: Options): Promise<Found[]> {
  const [name, namespace] = [options.text('name'), options.text('namespace')];
  const [labelSelector, fieldSelector] = ['label_selectors', 'field_selectors'].map((list) =>
    options.texts(list)?.join(','),
  );
  if (name && (namespace || !kind.namespaced) && !labelSelector && !fieldSelector) {
    const object = await api.find({ name, namespace });
    return object ? [object] : [];
  }
  const found: Found[] = [];
  for await (const object of api.list({ namespace, allNamespaces: !namespace, labelSelector, fieldSelector }))
    if (!name || object.metadata.name === name) found.push(object);
  return found;
}

async function selectWhenReady(
  api: Api<KubernetesObject>,
  kind: AnyKind,
  options: Options,
  wait: Wait<Found> & { timeout: number; pollInterval: number },
): Promise<Found[]> {
  const deadline = Date.now() + wait.timeout;
  const timeLeft = () => Math.max(deadline - Date.now(), 0);
  let found = await select(api, kind, options);
  while (!found.length) {
    if (!timeLeft())
      throw new WaitError({ kind: kind.kind }, 'timeout', `timed out after ${wait.timeout / 1000} s: none matches`, {});
    await sleep(Math.min(wait.pollInterval, timeLeft()));
    found = await select(api, kind, options);
  }
  const ready: Found[] = [];
  // In whole seconds, as the error names it.
  for (const { metadata } of found)
    ready.push(
      await api.waitFor(metadata, { ...wait, timeout: Math.min(Math.ceil(timeLeft() / 1000) * 1000, wait.timeout) }),
    );
  return ready;
}

/** Ansible's `k8s_info`. */
export async function runInfoTask(parameters: unknown): Promise<JsonObject> {
  const split = splitParameters(parameters);
  const given = { ...split.options, ...split.fields };
  const unknown = Object.keys(given).find((name) => !INFO_OPTIONS.includes(name));
  if (unknown !== undefined)
    throw new ConfigError(`k8s_info has no parameter "${unknown}"${didYouMean(unknown, INFO_OPTIONS)}`);
  const options = new Options(given);
  const kind = options.text('kind');
  if (!kind) throw new ConfigError('k8s_info needs the parameter kind');
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const wait = readWaitOptions(options, warn);
  const presenter = createPresenter(options);

  return withCluster(given, undefined, warn, async (cluster) => {
    const served = await probeKind(cluster, kind, options.text('api_version'), warn);
    if (!served) return { changed: false, api_found: false, resources: [], warnings };
    const api = cluster.api(served);
    const found = await (wait ? selectWhenReady(api, served, options, wait) : select(api, served, options));
    return { changed: false, api_found: true, resources: found.map((object) => presenter.show(object)), warnings };
  });
}
