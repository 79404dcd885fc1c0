import type { Feature, Kind } from '../../entry/client.ts';
import { isObject } from '../../util/json.ts';
import type { OfKind } from '../../util/of-kind.ts';
import type { TaskOptions, TaskParameters, TaskResult } from './types.ts';

/** Runs a task with the parameters of Ansible's `k8s`, and the kind's fields as flat parameters. */
export function runTask<Flat>(
  kind: Kind<unknown, Feature, Flat>,
  parameters: TaskParameters & OfKind<Flat>,
  options?: TaskOptions,
): Promise<TaskResult>;
/** Runs a task about any kinds, named by `kind` and `api_version` or by the definitions. */
export function runTask(
  parameters: TaskParameters & Record<string, unknown>,
  options?: TaskOptions,
): Promise<TaskResult>;
export async function runTask(first: object, second: object = {}, third: object = {}): Promise<TaskResult> {
  const task = await import('./run.ts');
  const isKind = isObject(first) && typeof first.format === 'number' && 'plural' in first;
  return isKind ? task.runTask(first as unknown as Kind, second, third) : task.runTask(undefined, first, second);
}

/** Runs a task with the parameters of Ansible's `k8s_info`. */
export const runInfoTask = async (parameters: object): Promise<Record<string, unknown>> =>
  (await import('./info.ts')).runInfoTask(parameters);
