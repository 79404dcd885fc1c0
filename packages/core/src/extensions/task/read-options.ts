import { remember } from '../../api/discovery.ts';
import type { PatchType } from '../../api/patch.ts';
import { fs } from '../../util/builtins.ts';
import { ConfigError } from '../../util/errors.ts';
import { getOwn } from '../../util/json.ts';
import type { ApplyOptions } from '../../apply/attempt.ts';
import { formatApiVersion, type Kind } from '../../schema/kind.ts';
import type { Catalog } from '../../spec/openapi.ts';
import type { RemoveOptions } from '../../apply/types.ts';
import type { WantedCondition } from '../../readiness/types.ts';
import type { Options } from './parameters.ts';

const MERGE_TYPES: Record<string, PatchType> = { 'strategic-merge': 'strategic', merge: 'merge' };

function readWaitCondition(options: Options): WantedCondition | undefined {
  const condition = options.section('wait_condition', ['type', 'status', 'reason']);
  const type = condition?.text('type');
  if (!condition || !type) return undefined;
  const status =
    condition.raw('status') === 'Unknown' ? 'Unknown' : condition.flag('status') === false ? 'False' : 'True';
  return { type, status, reason: condition.text('reason') };
}

export function readWaitOptions(options: Options, warn: (message: string) => void) {
  const timeout = (options.number('wait_timeout') ?? 120) * 1000;
  const condition = readWaitCondition(options);
  const waits = options.flag('wait');
  if (condition && !waits) warn('wait_condition has no effect without `wait: true`');
  return {
    wait: waits ? { timeout, condition } : undefined,
    pollInterval: Math.max(options.number('wait_sleep') ?? 5, 0.1) * 1000,
  };
}

/** The build puts the schemas of each bundled Kubernetes version beside this code. */
async function loadBundledSchemas(version: string): Promise<NonNullable<ApplyOptions['schemaFor']>> {
  const minor = /^v?(\d+\.\d+)(\.\d+)?$/.exec(version)?.[1];
  const text = await fs.promises.readFile(new URL(`kubernetes-${minor}.json`, import.meta.url), 'utf8').catch(() => {
    throw new ConfigError(
      `validate.version: no schemas of Kubernetes ${version} are bundled; leave it out to use the kind's own`,
    );
  });
  const { kinds, definitions } = JSON.parse(text) as Catalog;
  const { compileKind } = await import('../../spec/compile.ts');
  // One descriptor per kind, so that its validator is compiled once and not for each object.
  const compiled = new Map<string, Promise<Kind>>();
  return async (kind, call) => {
    const found = kinds.find((other) => other.kind === kind.kind && formatApiVersion(other) === formatApiVersion(kind));
    if (!found)
      call.warn(
        `Kubernetes ${minor} has no ${kind.kind} at ${formatApiVersion(kind)}, so the kind's own schema is used`,
      );
    return found && remember(compiled, found.definition, () => Promise.resolve(compileKind(found, definitions)));
  };
}

function readPatchTypes(options: Options): PatchType[] | undefined {
  const types = options.texts('merge_type')?.map((name) => {
    const type = getOwn(MERGE_TYPES, name);
    if (!type) throw new ConfigError(`merge_type ${name} is not supported; it takes strategic-merge and merge`);
    return type;
  });
  return types?.length ? types : undefined;
}

/** How a task makes objects present. */
export async function readApplyOptions(options: Options, warn: (message: string) => void) {
  const applies = options.flag('apply');
  options.exclusive('merge_type', 'apply', options.has('merge_type') && applies === true);
  const serverSide = options.section('server_side_apply', ['field_manager', 'force_conflicts']);
  if (serverSide && !serverSide.text('field_manager')) throw new ConfigError('server_side_apply needs a field_manager');
  if (serverSide && !applies) warn('server_side_apply has no effect without `apply: true`');
  const onServer = applies ? serverSide : undefined;
  const validate = options.section('validate', ['fail_on_error', 'strict', 'version']);
  const version = validate?.text('version');

  const applyOptions: ApplyOptions = {
    strategy: onServer ? 'apply' : applies ? 'client-apply' : options.flag('force') ? 'replace' : 'patch',
    conflicts: onServer && (onServer.flag('force_conflicts') ? 'force' : 'fail'),
    patchTypes: readPatchTypes(options),
    appendHash: options.flag('append_hash'),
    validate: validate && {
      strict: validate.flag('strict'),
      onProblem: validate.flag('fail_on_error') ? 'fail' : 'warn',
    },
    schemaFor: version ? await loadBundledSchemas(version) : undefined,
  };
  return { applyOptions, fieldManager: onServer?.text('field_manager') };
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
