import { assertDescriptor } from '../../client/for-extensions.ts';
import { ObjectSet } from '../../client/object-set.ts';
import { SetError, type Cluster, type Kind } from '../../index.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { asObject, asText, type JsonObject } from '../../util/json.ts';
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
import { ensureAndReview } from './reviews.ts';
import type { TaskOptions, TaskResult } from './types.ts';

/** With an error, the result says what had been done by then. */
export interface TaskOutcome {
  result: TaskResult;
  error?: SetError;
}

/** Ansible's `k8s`. The collection lets pass what kubernetes.core does, where the library and code fail. */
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
  const running = { wait, check, continueOnError, concurrency: continueOnError || check ? undefined : 1 };
  const removal = { ...readDeleteOptions(options), ...running, appendHash: applyOptions.appendHash || undefined };
  const waits = Boolean(wait) && !check;
  const { strategy } = applyOptions;
  const report = createReporter(options, { kind, state, strategy, fieldManager, diff, warnings, waits });
  const definitions = await readTaskDefinitions(options, kind !== undefined, warn);
  const validate =
    validateVersion &&
    (await (
      await import('./validate-version.ts')
    ).validatorForVersion(validateVersion, applyOptions.validate, collection && warn));

  async function run(cluster: Cluster): Promise<TaskResult> {
    // The collection's schemas may be older than the cluster's, so they do not judge an object.
    const knownKind = applyOptions.validate ? undefined : collection?.knownKind;
    const resolving = { kind, knownKind, casing: 'either', byOtherNames: true, fieldManager, onWarning: warn } as const;
    const set = await ObjectSet.resolve(cluster, definitions, resolving);
    const matches = state === 'absent' ? undefined : labelFilter(selectors);
    await set.rewrite(async (each): Promise<JsonObject> => {
      const definition = kind ? each.object : { ...each.object, kind: each.kind.kind };
      each.target.name ??= asText(fields.name);
      const object = compose(each.kind, definition, fields, each.target, each.warn);
      if (!matches?.(object)) return object;
      if (validate) await validate({ ...each, object });
      return collection && toleratesUnknownFields ? dropUnknownFields({ ...each, object }) : object;
    });
    if (matches) {
      const how = { ...applyOptions, ...running, onlyIfExists: state === 'patched', assumeNamespaces: true };
      return report.objects(
        await ensureAndReview(cluster, set, { ...how, ...(validate && { validate: false }) }, matches),
      );
    }
    const { entries, isSelection } = await removeObjects(
      set,
      { options, fields, parameters: asObject(parameters), mayLackName: collection !== undefined },
      removal,
      warn,
    );
    return isSelection ? { ...report.set(entries), method: 'delete' } : report.objects(entries);
  }

  try {
    return { result: await withCluster('k8s', options, connection, warn, run) };
  } catch (error) {
    if (error instanceof SetError) return { result: report.objects(error.results), error };
    throw error;
  }
}

export async function runTask(kind: Kind | undefined, parameters: unknown, options: TaskOptions): Promise<TaskResult> {
  checkOptions('runTask', options, { cluster: true, check: FLAG, diff: FLAG });
  const { result, error } = await performTask(kind, parameters, options);
  if (error) throw error;
  return result;
}
