import { ConfigError } from '../../entry/client.ts';
import { getOwn, type JsonObject } from '../../util/json.ts';
import { inlineFiles } from './brought-files.ts';
import { describeFailure } from './failure.ts';
import { performTask } from './run.ts';
import type { ModuleOptions } from './module-types.ts';

type Module = (parameters: JsonObject, options: ModuleOptions) => Promise<object>;

async function k8s(parameters: JsonObject, { kind, check, diff, collection }: ModuleOptions) {
  const { result, error } = await performTask(kind, parameters, { check, diff }, collection);
  return error ? describeFailure(error, result) : { ...(diff && collection && { diff: {} }), ...result };
}

function service({ type, ports, selector, ...parameters }: JsonObject, options: ModuleOptions) {
  const fields = { spec_type: type, spec_ports: ports, spec_selector: selector };
  return k8s({ ...parameters, ...fields, kind: 'Service', api_version: 'v1' }, options);
}

const loaded =
  (load: () => Promise<{ run: Module }>): Module =>
  async (parameters, options) =>
    (await load()).run(parameters, options);

/** Any other name is a module of one kind. */
const MODULES: Record<string, Module> = {
  k8s,
  k8s_raw: k8s,
  openshift_raw: k8s,
  k8s_info: async (parameters, { collection }) =>
    (await import('./info.ts')).runInfoTask(parameters, collection !== undefined),
  k8s_service: service,
  k8s_app: loaded(() => import('./modules/app.ts')),
  k8s_cluster_info: loaded(() => import('./modules/cluster-info.ts')),
  k8s_cp: loaded(() => import('./modules/cp.ts')),
  k8s_drain: loaded(() => import('./modules/drain.ts')),
  k8s_exec: loaded(() => import('./modules/exec.ts')),
  k8s_json_patch: loaded(() => import('./modules/json-patch.ts')),
  k8s_log: loaded(() => import('./modules/log.ts')),
  k8s_rollback: loaded(() => import('./modules/rollback.ts')),
  k8s_scale: loaded(() => import('./modules/scale.ts')),
  k8s_taint: loaded(() => import('./modules/taint.ts')),
  lookup: loaded(() => import('./modules/lookup.ts')),
  k8s_config_resource_name: loaded(() => import('./modules/resource-name.ts')),
};

/** Gives what the Ansible module of this name prints, which for a failure has `failed` and `msg`. */
export async function runAnsibleModule(
  name: string,
  parameters: Record<string, unknown>,
  options: ModuleOptions = {},
): Promise<Record<string, unknown>> {
  const run = async () => {
    const module = options.kind ? k8s : getOwn(MODULES, name);
    if (!module) throw new ConfigError(`There is no module ${JSON.stringify(name)}, and no kind was given for it`);
    return module(options.collection ? await inlineFiles(parameters, options.collection) : parameters, options);
  };
  return { ...(await run().catch(describeFailure)) };
}
