import { assertDescriptor } from '../../client/for-extensions.ts';
import { ObjectSet } from '../../client/object-set.ts';
import type { Kind } from '../../index.ts';
import { ConfigError } from '../../util/errors.ts';
import { asObject, asText } from '../../util/json.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { deletesAll, selectedBy } from './absent.ts';
import { compose } from './compose.ts';
import { withCluster } from './connection.ts';
import { readTaskDefinitions } from './definitions.ts';
import { refuseEmptyVariables, refuseIgnoredFields } from './empty-variables.ts';
import { labelFilter } from './label-filter.ts';
import { Options, splitParameters } from './parameters.ts';
import { readDeleteOptions, readWaitOptions, readApplyOptions } from './read-options.ts';
import { createReporter } from './report.ts';
import type { TaskOptions, TaskResult } from './types.ts';

export async function runTask(
  kind: Kind | undefined,
  parameters: unknown,
  taskOptions: TaskOptions,
): Promise<TaskResult> {
  if (kind) assertDescriptor(kind);
  checkOptions('runTask', taskOptions, { cluster: true, check: FLAG, diff: FLAG });
  const { options: given, fields } = splitParameters(parameters);
  const options = new Options(given);
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);

  const state = options.choice('state', ['present', 'absent', 'patched']) ?? 'present';
  options.exclusive('name', 'generate_name', 'name' in fields && options.has('generate_name'));
  if (options.has('generate_name')) fields.metadata_generate_name = options.text('generate_name');
  const selectors = options.texts('label_selectors') ?? [];
  const { applyOptions, fieldManager, validateVersion } = readApplyOptions(options, warn);
  const { check } = taskOptions;
  const wait = readWaitOptions(options, warn);
  const removal = {
    ...readDeleteOptions(options),
    appendHash: applyOptions.appendHash || undefined,
    check,
  };
  const continueOnError = options.flag('continue_on_error');
  const report = createReporter(options, {
    kind,
    state,
    strategy: applyOptions.strategy,
    diff: taskOptions.diff,
    warnings,
  });
  const definitions = await readTaskDefinitions(options, kind !== undefined, warn);

  const validate =
    validateVersion &&
    (await (await import('./validate-version.ts')).validatorForVersion(validateVersion, applyOptions.validate));

  return withCluster(given, taskOptions.cluster, warn, async (cluster) => {
    const resolving = { kind, casing: 'either', byOtherNames: true, fieldManager, onWarning: warn } as const;
    const set = await ObjectSet.resolve(cluster, definitions, resolving);
    const matches = state === 'absent' ? undefined : labelFilter(selectors);
    await set.rewrite(async (each) => {
      const definition = kind ? each.object : { ...each.object, kind: each.kind.kind };
      each.target.name ??= asText(fields.name);
      const object = compose(each.kind, definition, fields, each.target, each.warn);
      if (validate && matches?.(object)) await validate({ ...each, object });
      return object;
    });
    if (state !== 'absent') {
      const ensuring = { ...applyOptions, ...(validate && { validate: false }), wait, check, continueOnError };
      const { results } = await set.ensure(
        { ...ensuring, onlyIfExists: state === 'patched', assumeNamespaces: true },
        matches,
      );
      return report.objects(results);
    }
    const all = deletesAll(options, set, warn);
    const selects = all || selectors.length > 0;
    refuseEmptyVariables(asObject(parameters), set.objects, selectors, selects);
    if (all) refuseIgnoredFields(fields);
    const removing = { ...removal, wait, continueOnError };
    if (!selects) return report.objects((await set.remove(removing)).results);
    if (removal.preconditions ?? removal.appendHash)
      throw new ConfigError('preconditions and append_hash are about one object, not a selection');
    return report.selection((await (await selectedBy(set, selectors, all)).remove(removing)).results);
  });
}
