import { ConfigError } from '@perkind/core';
import { runUsersCode } from '@perkind/generator/modules/users-code';
import { outputObjects } from '../print-objects.ts';
import { loadOperator } from './load.ts';

export interface RenderFlags {
  image: string;
  namespace?: string;
  replicas?: number;
  output: string;
  out?: string;
}

/** Reads no kubeconfig: where an operator is installed must not depend on who renders it. */
export async function renderOperator(file: string, flags: RenderFlags): Promise<void> {
  const { image, namespace, replicas, out } = flags;
  if (out === '') throw new ConfigError('--out is empty; name a folder, or leave it out to print');
  if (image === '') throw new ConfigError("--image is empty; name the operator's image");
  if (namespace === '') throw new ConfigError('--namespace is empty; name one, or leave it out');
  const { operator } = await loadOperator(file);
  const objects = await runUsersCode(file, () => operator.objects({ namespace, image, replicas }));
  outputObjects(objects, flags);
}
