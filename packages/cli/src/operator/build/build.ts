import { ConfigError } from '@perkind/core';
import { print, printWarnings } from '../../terminal.ts';
import { bundleOperator } from './bundle.ts';
import { writeBuild } from './folder.ts';
import { loadOperator } from '../load.ts';

export async function buildOperator(file: string, { out }: { out: string }): Promise<void> {
  if (out === '') throw new ConfigError('--out is empty; name a folder');
  const { operator, exportName } = await loadOperator(file);
  const bundle = await bundleOperator(file, exportName);
  const notes = writeBuild(out, bundle);
  printWarnings(bundle.warnings);
  const kilobytes = Math.ceil(Buffer.byteLength(bundle.code) / 1000);
  print([`Built ${operator.name} in ${out} (${kilobytes} kB).\n`, ...notes.map((note) => `${note}\n`)]);
}
