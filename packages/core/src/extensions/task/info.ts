import { withoutSchema } from '../../api/discovery.ts';
import { listPages } from '../../api/list.ts';
import { Resource, type Call } from '../../api/resource.ts';
import { resolveSelection } from '../../api/selection.ts';
import type { Session } from '../../api/session.ts';
import { sleep } from '../../util/time.ts';
import { ConfigError, KindNotServedError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { WaitError } from '../../readiness/wait-error.ts';
import { deadlineIn, reached, waitUntil } from '../../readiness/wait.ts';
import { splitApiVersion } from '../../schema/kind.ts';
import { didYouMean } from '../../util/text.ts';
import { inSession } from './connection.ts';
import { INFO_OPTIONS } from './option-names.ts';
import { Options, splitParameters } from './parameters.ts';
import { readWaitOptions } from './read-options.ts';
import { createPresenter } from './present.ts';

/** Undefined where the whole group is missing, which playbooks probe for. A misspelt kind is still an error. */
async function findResource(
  session: Session,
  kind: string,
  apiVersion: string | undefined,
): Promise<Resource | undefined> {
  try {
    return new Resource(session, withoutSchema(await session.discovery.find({ kind, apiVersion }, true)));
  } catch (error) {
    if (!(error instanceof KindNotServedError) || error.servedVersions.length) throw error;
    const { group } = splitApiVersion(apiVersion ?? '');
    const groups = (await session.discovery.apiVersions()).map((served) => splitApiVersion(served).group);
    if (groups.includes(group)) throw error;
    session.warn(error.message);
    return undefined;
  }
}

async function select(resource: Resource, options: Options, call: Call): Promise<WireObject[]> {
  const [name, namespace] = [options.text('name'), options.text('namespace')];
  const [labelSelector, fieldSelector] = ['label_selectors', 'field_selectors'].map((list) =>
    options.texts(list)?.join(','),
  );
  if (name && (namespace || !resource.kind.namespaced) && !labelSelector && !fieldSelector) {
    const object = await resource.find(resource.address({ name, namespace }, call), call);
    return object ? [object] : [];
  }
  const scope = resolveSelection(
    resource,
    { namespace, allNamespaces: !namespace, labelSelector, fieldSelector },
    call,
  );
  const found: WireObject[] = [];
  for await (const { items } of listPages(resource, scope, {}, call))
    found.push(...items.filter(({ metadata }) => !name || metadata.name === name));
  return found;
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
  const call = { warn: (message: string) => void warnings.push(message) };
  const { wait, pollInterval } = readWaitOptions(options, call.warn);
  const presenter = createPresenter(options);

  async function whenReady(resource: Resource, goal: NonNullable<typeof wait>) {
    const deadline = deadlineIn(goal.timeout, pollInterval);
    let found = await select(resource, options, call);
    while (!found.length) {
      if (Date.now() >= deadline.at)
        throw new WaitError(resource.target(), 'timeout', `timed out after ${goal.timeout / 1000} s: none matches`, {});
      await sleep(Math.min(pollInterval, deadline.at - Date.now()));
      found = await select(resource, options, call);
    }
    const ready: WireObject[] = [];
    for (const object of found)
      ready.push((await waitUntil(resource, object.metadata, reached(resource, goal, true), deadline, call)) ?? object);
    return ready;
  }

  return inSession(given, undefined, warnings, async (session) => {
    const resource = await findResource(session, kind, options.text('api_version'));
    const found = !resource ? [] : wait ? await whenReady(resource, wait) : await select(resource, options, call);
    return {
      changed: false,
      api_found: resource !== undefined,
      resources: found.map((object) => presenter.show(object)),
      warnings,
    };
  });
}
