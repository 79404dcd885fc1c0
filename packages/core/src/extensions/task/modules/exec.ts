import { ConfigError } from '../../../entry/client.ts';
import { exec, type PodTarget } from '../../../ops.ts';
import { isList } from '../../../util/json.ts';
import type { Options } from '../parameters.ts';
import { defineModule } from './context.ts';

export const POD_OPTIONS = ['pod', 'namespace', 'container'];

export const readPod = (options: Options): PodTarget => ({
  name: options.required('pod'),
  namespace: options.text('namespace') || undefined,
  container: options.text('container') || undefined,
});

const toLines = (text: string) => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []);

export const run = defineModule('k8s_exec', [...POD_OPTIONS, 'command'], async ({ cluster, options, check }) => {
  const pod = readPod(options);
  // The action plugin has split it into words, by Python's rules.
  const command = options.raw('command');
  if (!isList(command) || !command.length) throw new ConfigError('command is required');
  if (check) return { skipped: true, msg: 'No command is run in check mode' };
  const { exitCode, stdout, stderr } = await exec(cluster, pod, command.map(String));
  const lines = { stdout_lines: toLines(stdout), stderr_lines: toLines(stderr) };
  return { changed: true, rc: exitCode, return_code: exitCode, stdout, stderr, ...lines };
});
