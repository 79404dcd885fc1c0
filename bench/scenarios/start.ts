import { ok } from 'node:assert';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PERKIND } from '../arena.ts';
import { compare, timed } from '../measure.ts';

/** One run, whose output is checked. */
const printing = (expected: RegExp, command: string[]) => () => {
  const sample = timed(command);
  ok(expected.test(sample.output), sample.output);
  return sample;
};

export function start() {
  const folder = mkdtempSync(join(tmpdir(), 'perkind-bench-'));
  const [program, manifest] = [join(folder, 'bare.mjs'), join(folder, 'one.yaml')];
  writeFileSync(program, "process.stdout.write('0.0.0\\n');");
  writeFileSync(manifest, 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: one\n');
  try {
    compare("The command's start", 21, {
      'node, printing one line': printing(/^0/, [process.execPath, program]),
      'perkind --version': printing(/^\d+\.\d+/, [...PERKIND, '--version']),
      'perkind apply --help': printing(/--filename/, [...PERKIND, 'apply', '--help']),
      'perkind render, one object': printing(/name: one/, [...PERKIND, 'render', '-n', 'default', '-f', manifest]),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
