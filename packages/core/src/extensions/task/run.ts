import { SetError, type Cluster, type Kind, type SetEntry } from '../../entry/client.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { asObject, asText } from '../../util/json.ts';
import { removeObjects } from './absent.ts';
import { compose } from './compose.ts';
import { withCluster } from './connection.ts';
import { readTaskDefinitions } from './definitions.ts';
import { labelFilter } from './label-filter.ts';
import { dropUnknownFields } from './lenient.ts';
import type { CollectionContext } from './module-types.ts';
import { Options, splitParameters } from './parameters.ts';
import { readApplyOptions, readDeleteOptions, readWaitOptions } from './read-options.ts';
import { createReporter } from './report.ts';
import { isReview, submitReviews } from './reviews.ts';
import type { TaskInput, TaskObject } from './task-objects.ts';
import type { TaskOptions, TaskResult } from './types.ts';

/** With an error, the result says what had been done by then. */
export interface TaskOutcome {
  result: TaskResult;
  error?: SetError;
}

/** Ansible's `k8s`. In the collection it is as lenient as kubernetes.core. In the library and in code it is stricter. */
export async function performTask(
  kind: Kind | undefined,
  parameters: unknown,
  { cluster: connection, check, diff }: TaskOptions,
  collection?: CollectionContext,
): Promise<TaskOutcome> {
  if (kind) assertDescriptor(kind);
  const { options: given, fields } = splitParameters(parameters);
  const options = new Options(given);
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);

  const state = options.choice('state', ['present', 'absent', 'patched']) ?? 'present';
  options.exclusive('name', 'generate_name', 'name' in fields && options.has('generate_name'));
  if (options.has('generate_name')) fields.metadata_generate_name = options.text('generate_name');
  const selectors = options.texts('label_selectors') ?? [];
  const { applyOptions, fieldManager, validateVersion, toleratesUnknownFields } = readApplyOptions(options, warn);
  const wait = readWaitOptions(options, warn);
  const continueOnError = options.flag('continue_on_error');
  // A playbook relies on it that nothing is written after an object that failed.
  const running = { check, continueOnError, concurrency: continueOnError || check ? undefined : 1 };
  const removal = {
    ...readDeleteOptions(options),
    ...running,
    wait: wait && { timeout: wait.timeout, pollInterval: wait.pollInterval },
    appendHash: applyOptions.appendHash || undefined,
  };
  const waits = Boolean(wait) && !check;
  const { strategy } = applyOptions;
  const report = createReporter(options, { kind, state, strategy, fieldManager, diff, warnings, waits });
  const definitions = await readTaskDefinitions(options, kind !== undefined, warn);
  const validate =
    validateVersion &&
    (await (
      await import('./validate-version.ts')
    ).validatorForVersion(validateVersion, applyOptions.validate, collection && warn));

  const input: TaskInput = {
    definitions,
    // The collection's schemas may be older than the cluster's, so they do not judge an object.
    kind: kind ?? (applyOptions.validate ? undefined : collection?.knownKind),
    anyName: true,
    compose(definition, context) {
      const target = { ...context.target, name: context.target.name ?? asText(fields.name) };
      const withKind = kind ? definition : { ...definition, kind: context.kind.kind };
      return { ...context, target, object: compose(context.kind, withKind, fields, target, context.warn) };
    },
  };
  // An object that was filtered out, or could not be composed, has only its definition's name.
  const reportObjects = (entries: SetEntry[]) =>
    report.objects(entries.map((entry) => ({ ...entry, name: entry.name ?? asText(fields.name) })));

  async function makePresent(cluster: Cluster): Promise<TaskResult> {
    const matches = labelFilter(selectors);
    const reviews: TaskObject[] = [];
    const { results } = await cluster.ensureAll(definitions, {
      ...applyOptions,
      ...running,
      ...(validate && { validate: false }),
      wait,
      fieldManager,
      onlyIfExists: state === 'patched',
      assumeNamespaces: true,
      kind: input.kind,
      anyName: input.anyName,
      async transform(definition, context) {
        const composed = input.compose(definition, context);
        if (!matches(composed.object)) return undefined;
        if (validate) await validate(composed);
        const object = collection && toleratesUnknownFields ? dropUnknownFields(composed) : composed.object;
        if (!isReview(composed.kind)) return object;
        reviews.push({ ...composed, object });
        return undefined;
      },
    });
    if (state !== 'patched') await submitReviews(cluster, reviews, results, running);
    return reportObjects(results);
  }

  async function makeAbsent(cluster: Cluster): Promise<TaskResult> {
    const task = { options, fields, parameters: asObject(parameters), mayLackName: collection !== undefined };
    const { entries, isSelection } = await removeObjects(cluster, input, task, removal, warn);
    return isSelection ? { ...report.set(entries), method: 'delete' } : reportObjects(entries);
  }

  try {
    const run = state === 'absent' ? makeAbsent : makePresent;
    return { result: await withCluster('k8s', options, connection, warn, run) };
  } catch (error) {
    if (error instanceof SetError) return { result: reportObjects(error.results), error };
    throw error;
  }
}

export async function runTask(kind: Kind | undefined, parameters: unknown, options: TaskOptions): Promise<TaskResult> {
  checkOptions('runTask', options, { cluster: true, check: FLAG, diff: FLAG });
  const { result, error } = await performTask(kind, parameters, options);
  if (error) throw error;
  return result;
}
