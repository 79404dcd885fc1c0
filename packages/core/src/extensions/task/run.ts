import { Resource } from '../../api/resource.ts';
import type { Session } from '../../api/session.ts';
import { ConfigError } from '../../util/errors.ts';
import { asObject, asText, type JsonObject } from '../../util/json.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { assertDescriptor, type Kind } from '../../schema/kind.ts';
import { ensureMembers } from '../../sets/ensure-all.ts';
import { toSetEntry } from '../../sets/member.ts';
import { removeMembers, removeSelected } from '../../sets/remove-all.ts';
import { resolveMembers, type ResolvedSet } from '../../sets/resolve.ts';
import { isResolved } from '../../sets/schedule.ts';
import { readTarget } from '../../manifest/objects.ts';
import { deletesAll, selectedBy } from './absent.ts';
import { compose } from './compose.ts';
import { inSession } from './connection.ts';
import { readTaskDefinitions } from './definitions.ts';
import { refuseEmptyVariables, refuseIgnoredFields } from './empty-variables.ts';
import { labelFilter } from './label-filter.ts';
import { Options, splitParameters } from './parameters.ts';
import { readDeleteOptions, readWaitOptions, readApplyOptions } from './read-options.ts';
import { createReporter } from './report.ts';
import type { TaskOptions, TaskResult } from './types.ts';

/** A member per definition, with the flat parameters worked in. */
async function resolveTaskObjects(
  session: Session,
  kind: Kind | undefined,
  definitions: JsonObject[],
  fields: JsonObject,
) {
  const resource = kind && new Resource(session, { ...kind, casing: 'wire' });
  const set: ResolvedSet = resource
    ? {
        members: definitions.map((input) => ({
          input,
          resource,
          target: { ...readTarget(input), kind: kind.kind },
          warnings: [],
        })),
        definers: new Map(),
      }
    : await resolveMembers(session, definitions, 'wire', true);
  for (const member of set.members.filter(isResolved)) {
    try {
      const described = await member.resource.described();
      const definition = kind ? (member.input as JsonObject) : { ...member.input, kind: described.kind };
      member.target.name ??= asText(fields.name);
      member.input = compose(described, definition, fields, member.target, (text) => member.warnings.push(text));
    } catch (error) {
      member.error = error as Error;
    }
  }
  return set;
}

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
  const { applyOptions, fieldManager } = await readApplyOptions(options, warn);
  const { wait, pollInterval } = readWaitOptions(options, warn);
  const removal = {
    ...readDeleteOptions(options),
    appendHash: applyOptions.appendHash || undefined,
    check: taskOptions.check,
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

  return inSession(given, taskOptions.cluster, warnings, async (session) => {
    const set = await resolveTaskObjects(
      { ...session, ...(fieldManager && { fieldManager }) },
      kind,
      definitions,
      fields,
    );
    if (state === 'absent') {
      const all = deletesAll(options, set.members, warn);
      const selects = all || selectors.length > 0;
      refuseEmptyVariables(asObject(parameters), set.members, selectors, selects);
      if (all) refuseIgnoredFields(fields);
      const removing = { ...removal, wait: wait && { timeout: wait.timeout }, pollInterval, continueOnError };
      if (!selects) return report.objects((await removeMembers(set, removing)).results);
      if (removal.preconditions ?? removal.appendHash)
        throw new ConfigError('preconditions and append_hash are about one object, not a selection');
      return report.selection((await removeSelected(await selectedBy(set.members, selectors, all), removing)).results);
    }
    const matches = labelFilter(selectors);
    const members = set.members.filter((member) => member.error ?? matches(member.input));
    const onlyIfExists = state === 'patched';
    const { check } = taskOptions;
    await ensureMembers(
      { ...set, members },
      { ...applyOptions, wait, pollInterval, onlyIfExists, check, continueOnError, assumeNamespaces: true },
    );
    return report.objects(set.members.map(toSetEntry));
  });
}
