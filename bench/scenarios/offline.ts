import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { toSnake, toWire } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { PERKIND } from '../arena.ts';
import { compare, median, timed } from '../measure.ts';

const FIXTURE = '../shared/corpus/api-fixtures/apps.v1.Deployment.json';
const CRDS = '../shared/corpus/crds';

const SCRATCH = mkdtempSync(join(tmpdir(), 'perkind-bench-'));
process.once('exit', () => rmSync(SCRATCH, { recursive: true }));
const scratch = () => mkdtempSync(join(SCRATCH, 'run-'));

export function casing() {
  if (!existsSync(FIXTURE)) return console.log(`\nSkipped casing: there is no ${FIXTURE}`);
  const wire = JSON.parse(readFileSync(FIXTURE, 'utf8')) as object;
  const snake = toSnake(Deployment, wire);
  const rows = Object.entries({
    'JSON.parse(JSON.stringify(x))': (): unknown => JSON.parse(JSON.stringify(wire)),
    toSnake: () => toSnake(Deployment, wire),
    toWire: () => toWire(Deployment, snake),
  }).map(([name, convert]) => ({ name, convert, times: [] as number[] }));
  for (let round = 0; round < 15; round++) {
    for (const { convert, times } of rows) {
      const started = performance.now();
      for (let call = 0; call < 1000; call++) convert();
      times.push(performance.now() - started);
    }
  }
  console.log(
    '\n### Casing a Deployment with every field set (median of 15)\n\n| | Microseconds | Ratio |\n|---|--:|--:|',
  );
  for (const { name, times } of rows)
    console.log(
      `| \`${name}\` | ${median(times).toFixed(0)} | ${(median(times) / median(rows[0]?.times ?? [])).toFixed(2)} |`,
    );
}

const CONSUMERS = {
  perkind: `import { connect } from '@perkind/core';
    import { ConfigMap } from '@perkind/config-map';
    await (await connect()).api(ConfigMap).ensure({ metadata: { name: 'x' }, data: { a: 'b' } });`,
  'client-node': `import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
    await new KubeConfig().makeApiClient(CoreV1Api).createNamespacedConfigMap({ namespace: 'x', body: { data: { a: 'b' } } });`,
};

export function tsc() {
  const folder = scratch();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const [version, compiler] of Object.entries({ '5.9': 'typescript', '7': 'typescript-7' })) {
    const checking = (name: string, source: string) => {
      const project = join(folder, `${name}-${version}`);
      mkdirSync(project);
      writeFileSync(join(project, 'main.mts'), source);
      const compilerOptions = {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        module: 'nodenext',
        lib: ['es2023'],
        types: [],
      };
      writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
      return [name, () => timed([process.execPath, `node_modules/${compiler}/bin/tsc`, '--project', project])] as const;
    };
    compare(
      `A consumer's tsc ${version} with one kind`,
      7,
      Object.fromEntries(Object.entries(CONSUMERS).map((entry) => checking(...entry))),
    );
  }
}

export function generate() {
  const generating =
    (...args: string[]) =>
    () =>
      timed([...PERKIND, 'generate', '--out', scratch(), ...args], { PERKIND_CACHE: scratch() });
  compare('Generate and build', 5, {
    'the 65 kinds of 1.34': generating(),
    ...(existsSync(CRDS) && { 'the public CRDs of the corpus': generating('--crd', CRDS) }),
    'pnpm build': () => timed([process.execPath, 'scripts/build.ts']),
  });
}
