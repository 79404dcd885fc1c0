import { ConfigError, type JsonPatchOperation } from '../../../entry/client.ts';
import { findKind } from '../../shared/find-kind.ts';
import { OUTPUT_OPTIONS, WAIT_OPTIONS } from '../option-names.ts';
import { readWaitOptions } from '../read-options.ts';
import { defineModule, reportWrite } from './context.ts';

const NAMES = ['kind', 'api_version', 'name', 'namespace', 'patch', ...WAIT_OPTIONS, ...OUTPUT_OPTIONS];

export const run = defineModule('k8s_json_patch', NAMES, async (context) => {
  const { cluster, options, check, warn } = context;
  const ref = { name: options.required('name'), namespace: options.text('namespace') || undefined };
  const patch = options.mappings('patch') as JsonPatchOperation[] | undefined;
  if (!patch) throw new ConfigError('patch is required');
  const wait = readWaitOptions(options, warn);
  const kind = await findKind(cluster, { kind: options.required('kind'), apiVersion: options.text('api_version') });
  const api = cluster.api(kind);
  const before = await api.get(ref);
  const after = await api.patch(ref, patch, { type: 'json', check });
  return reportWrite(context, { kind, before, after }, wait && (() => api.waitFor(ref, wait)));
});
