import { spawnSync } from 'node:child_process';

export interface Sample {
  seconds: number;
  megabytes: number;
  requests?: number;
  writes?: number;
  output: string;
}

/** Runs a whole process under GNU time, which knows its peak memory. */
export function timed(command: string[], env: NodeJS.ProcessEnv = {}, cwd?: string): Sample {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync('/usr/bin/time', ['--format=%M', ...command], {
    env: { PATH: process.env.PATH, ...env },
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error('The benchmarks need GNU time at /usr/bin/time', { cause: error });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout.slice(-1000)}${stderr.slice(-1000)}`);
  return { seconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024, output: stdout };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Runs the contenders in turn, round after round, and prints their medians. */
export function compare(title: string, rounds: number, contenders: Record<string, () => Sample>): void {
  const rows = Object.entries(contenders).map(([name, run]) => ({ name, run, samples: [] as Sample[] }));
  for (let round = 0; round < rounds; round++) {
    // The order turns, as a server slows down while it fills.
    for (const { run, samples } of round % 2 ? rows.toReversed() : rows) samples.push(run());
  }
  printMedians(title, rows);
}

/** Ratios are to the first row. */
export function printMedians(title: string, rows: { name: string; samples: Sample[] }[]): void {
  const rounds = rows[0]?.samples.length;
  const isCounted = rows[0]?.samples[0]?.requests !== undefined;
  const counts = isCounted ? (['megabytes', 'requests', 'writes'] as const) : (['megabytes'] as const);
  const heads = ['Seconds', 'Ratio', 'Peak MB', ...(isCounted ? ['Requests', 'Writes'] : [])];
  console.log(
    `\n### ${title} (median of ${rounds})\n\n| | ${heads.join(' | ')} |\n|---|${'--:|'.repeat(heads.length)}`,
  );
  const base = median(rows[0]?.samples.map(({ seconds }) => seconds) ?? []);
  for (const { name, samples } of rows) {
    const of = (field: Exclude<keyof Sample, 'output'>) => median(samples.map((sample) => sample[field] ?? NaN));
    const times = [of('seconds'), of('seconds') / base].map((value) => value.toFixed(2));
    console.log(`| ${[name, ...times, ...counts.map((field) => of(field).toFixed(0))].join(' | ')} |`);
  }
}
