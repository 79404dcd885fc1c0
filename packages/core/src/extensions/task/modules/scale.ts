import { ConfigError, NotFoundError } from '../../../entry/client.ts';
import { readTarget } from '../../../manifest.ts';
import { asObject, dig, type JsonObject } from '../../../util/json.ts';
import { describeTarget } from '../../../util/text.ts';
import { readTaskDefinitions } from '../definitions.ts';
import { describeFailure } from '../failure.ts';
import { OUTPUT_OPTIONS, WAIT_OPTIONS } from '../option-names.ts';
import { readWaitOptions } from '../read-options.ts';
import { retryOnConflict } from '../../../util/retry.ts';
import { CONFLICT_RETRIES, defineModule, reportWrite, type Context } from './context.ts';
import { selectWorkloads, type Workload } from './workloads.ts';

const NAMES = [
  ...['kind', 'api_version', 'name', 'namespace', 'resource_definition', 'src', 'label_selectors'],
  ...['replicas', 'current_replicas', 'resource_version', 'continue_on_error', ...WAIT_OPTIONS, ...OUTPUT_OPTIONS],
];

/** Gives the states before and after, or why the task's preconditions forbid it. */
async function resize({ cluster, options, check }: Context, { kind, object }: Workload, replicas: number) {
  const api = cluster.api(kind);
  const ref = { name: object.metadata.name, namespace: object.metadata.namespace };
  const isJob = kind.kind === 'Job' && kind.group === 'batch';
  const before = await api.get(ref);
  const current = isJob ? dig(before, 'spec', 'parallelism') : (await api.scale.get(ref)).spec.replicas;
  const expected = options.number('current_replicas');
  const version = options.text('resource_version');
  const { resourceVersion } = before.metadata;
  if (version && version !== resourceVersion)
    return `its resourceVersion is ${String(resourceVersion)}, and not ${version}`;
  if (expected !== undefined && expected !== current) return `it has ${String(current)} replicas, and not ${expected}`;
  if (current === replicas) return { kind, before, after: before };

  const spec = { [isJob ? 'parallelism' : 'replicas']: replicas };
  const patch = { spec, ...((version ?? expected) !== undefined && { metadata: { resourceVersion } }) };
  await (isJob ? api : api.subresource('scale')).patch(ref, patch, { type: 'merge', check });
  const after = check ? { ...before, spec: { ...asObject(before.spec), ...spec } } : await api.get(ref);
  return { kind, before, after };
}

async function scale(context: Context, workload: Workload, replicas: number): Promise<JsonObject> {
  const { cluster, options, warn } = context;
  const wait = readWaitOptions(options, warn, { wait: true, seconds: 20 });
  const outcome = await retryOnConflict(() => resize(context, workload, replicas), CONFLICT_RETRIES);
  const target = readTarget(workload.object);
  if (typeof outcome === 'string') {
    warn(`${describeTarget(target)} is not scaled: ${outcome}`);
    return { changed: false, result: {}, ...(context.diff && { diff: {} }) };
  }
  // To be ready, a Job would have to end.
  if (!wait || workload.kind.kind === 'Job') return reportWrite(context, outcome);
  if (context.check || outcome.before === outcome.after)
    return { ...(await reportWrite(context, outcome)), duration: 0 };

  const api = cluster.api(workload.kind);
  const ref = { name: target.name ?? '', namespace: target.namespace };
  const hasNoSurplus = (object: object) => Number(dig(object, 'status', 'replicas') ?? 0) <= replicas;
  return reportWrite(context, outcome, async () => {
    const givesUp = Date.now() + wait.timeout;
    const ready = await api.waitFor(ref, wait);
    const timeout = Math.max(Math.ceil((givesUp - Date.now()) / 1000) * 1000, 0);
    return hasNoSurplus(ready) ? ready : api.waitFor(ref, { ...wait, timeout, predicate: hasNoSurplus });
  });
}

async function findWorkloads(context: Context): Promise<Workload[]> {
  const { options, warn } = context;
  const found: Workload[] = [];
  for (const definition of await readTaskDefinitions(options, false, warn)) {
    const { name = options.text('name'), namespace = options.text('namespace'), ...type } = readTarget(definition);
    const target = { ...type, name, namespace };
    const some = await selectWorkloads(context, target);
    if (!some.length && !options.has('label_selectors'))
      throw new NotFoundError(target, { code: 404, reason: 'NotFound' }, 'does not exist');
    found.push(...some);
  }
  return found;
}

export const run = defineModule('k8s_scale', NAMES, async (context) => {
  const replicas = context.options.number('replicas');
  if (replicas === undefined || !Number.isInteger(replicas)) throw new ConfigError('replicas must be a whole number');
  const results: JsonObject[] = [];
  for (const workload of await findWorkloads(context)) {
    results.push(await scale(context, workload, replicas).catch(describeFailure));
    if (results.at(-1)?.failed && !context.options.flag('continue_on_error')) break;
  }
  if (results.length < 2) return results[0] ?? { result: {} };
  const { failed, msg } = (!context.options.flag('continue_on_error') && results.at(-1)) || {};
  return { changed: results.some(({ changed }) => changed), results, ...(failed === true && { failed, msg }) };
});
