import type { EnsureOptions, RemoveOptions, WantedCondition } from '../../entry/client.ts';
import { ConfigError } from '../../util/errors.ts';
import { getOwn } from '../../util/json.ts';
import type { Options } from './parameters.ts';

const MERGE_TYPES: Record<string, EnsureOptions['patchType']> = { 'strategic-merge': 'strategic', merge: 'merge' };

function readWaitCondition(options: Options): WantedCondition | undefined {
  const condition = options.section('wait_condition', ['type', 'status', 'reason']);
  const type = condition?.text('type');
  if (!condition || !type) return undefined;
  const status =
    condition.raw('status') === 'Unknown' ? 'Unknown' : condition.flag('status') === false ? 'False' : 'True';
  return { type, status, reason: condition.text('reason') };
}

export function readWaitOptions(
  options: Options,
  warn: (message: string) => void,
  byDefault = { wait: false, seconds: 120 },
) {
  const timeout = (options.number('wait_timeout') ?? byDefault.seconds) * 1000;
  const condition = readWaitCondition(options);
  const waits = options.flag('wait') ?? byDefault.wait;
  if (condition && !waits) warn('wait_condition has no effect without `wait: true`');
  const pollInterval = Math.max(options.number('wait_sleep') ?? 5, 0.1) * 1000;
  return waits ? { timeout, pollInterval, condition, logs: options.flag('wait_logs') } : undefined;
}

/** A merge patch is never refused for its type, so only a strategic one that comes first has a second choice. */
function readPatchType(options: Options): EnsureOptions['patchType'] {
  const [first, ...later] = (options.texts('merge_type') ?? []).map((name) => {
    const type = getOwn(MERGE_TYPES, name);
    if (!type) throw new ConfigError(`merge_type ${name} is not supported; it takes strategic-merge and merge`);
    return type;
  });
  return first === 'strategic' && later.includes('merge') ? undefined : first;
}

function chooseStrategy(options: Options, isOnServer: boolean): EnsureOptions['strategy'] {
  if (options.flag('apply')) return isOnServer ? 'apply' : 'client-apply';
  return options.flag('force') ? 'replace' : 'patch';
}

/** How a task makes objects present. */
export function readApplyOptions(options: Options, warn: (message: string) => void) {
  const applies = options.flag('apply');
  options.exclusive('merge_type', 'apply', options.has('merge_type') && applies === true);
  const serverSide = options.section('server_side_apply', ['field_manager', 'force_conflicts']);
  if (serverSide && !serverSide.text('field_manager')) throw new ConfigError('server_side_apply needs a field_manager');
  if (serverSide && !applies) warn('server_side_apply has no effect without `apply: true`');
  const onServer = applies ? serverSide : undefined;
  const validate = options.section('validate', ['fail_on_error', 'strict', 'version']);

  const patchType = readPatchType(options);
  const strategy = chooseStrategy(options, onServer !== undefined);

  const applyOptions: EnsureOptions = {
    strategy,
    conflicts: onServer && (onServer.flag('force_conflicts') ? 'force' : 'fail'),
    patchType: strategy === 'patch' ? patchType : undefined,
    appendHash: options.flag('append_hash'),
    validate: validate && {
      strict: validate.flag('strict'),
      onProblem: validate.flag('fail_on_error') ? 'fail' : 'warn',
    },
  };
  return {
    applyOptions,
    fieldManager: onServer?.text('field_manager'),
    validateVersion: validate?.text('version'),
    toleratesUnknownFields: validate?.flag('strict') === false || validate?.flag('fail_on_error') === false,
  };
}

/** How a task makes objects absent. */
export function readDeleteOptions(options: Options): RemoveOptions {
  const section = options.section('delete_options', ['propagationPolicy', 'gracePeriodSeconds', 'preconditions']);
  const preconditions = section?.section('preconditions', ['resourceVersion', 'uid']);
  return {
    propagationPolicy: section?.choice('propagationPolicy', ['Background', 'Foreground', 'Orphan']),
    gracePeriodSeconds: section?.number('gracePeriodSeconds'),
    preconditions: preconditions && {
      uid: preconditions.text('uid'),
      resourceVersion: preconditions.text('resourceVersion'),
    },
  };
}
