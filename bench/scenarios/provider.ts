// Generating, installing and using the packages of a large provider's CRDs, which BENCH_CRDS names.
import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { compare, timed } from '../measure.ts';

const CDK8S = 'cdk8s-cli@2.207.60';
const PERKIND = [process.execPath, resolve('dist/cli/perkind.js')];
const COMPILERS = { '5.9': 'typescript', '7': 'typescript-7' };

function inScratch(scenario: (crds: string, newFolder: () => string) => void): void {
  const given = process.env.BENCH_CRDS;
  if (!given) return console.log('\nSkipped a provider: set BENCH_CRDS to a folder of its CRDs');
  const scratch = mkdtempSync(join(tmpdir(), 'perkind-bench-'));
  try {
    cpSync(given, join(scratch, 'crds'), { recursive: true });
    scenario(join(scratch, 'crds'), () => mkdtempSync(join(scratch, 'run-')));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export const provider = () =>
  inScratch((crds, newFolder) => {
    const files = readdirSync(crds).map((name) => join(crds, name));
    const tools = newFolder();
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', tools, CDK8S]);
    // cdk8s takes one file.
    const all = files.map((file) => readFileSync(file, 'utf8')).join('\n---\n');
    writeFileSync(join(tools, 'all.yaml'), all);

    const generate = (out: string, cache: string, ...more: string[]) =>
      timed([...PERKIND, 'generate', '--crd', crds, '--strict-types', '--out', out, ...more], { PERKIND_CACHE: cache });
    const [out, cache] = [newFolder(), newFolder()];
    generate(out, cache);
    const changed = files[files.length >> 1] ?? '';
    compare(`${files.length} CRDs of ${Math.round(all.length / 1e6)} MB`, 3, {
      'cdk8s import': () =>
        timed(
          [
            join(tools, 'node_modules/.bin/cdk8s'),
            'import',
            'all.yaml',
            '--language=typescript',
            `--output=${newFolder()}`,
            '--no-save',
            '--no-check-upgrade',
          ],
          {},
          tools,
        ),
      'perkind, from nothing': () => generate(newFolder(), newFolder()),
      'perkind, nothing changed': () => generate(out, cache),
      'perkind, one CRD changed'() {
        writeFileSync(
          changed,
          readFileSync(changed, 'utf8').replace(/(^ {10}spec:\n +description: (?:\|-\n +)?)/m, '$1Edited '),
        );
        const sample = generate(out, cache);
        ok(sample.output.includes('Generated'), 'the edit changed nothing');
        return sample;
      },
      'perkind, --check': () => generate(out, cache, '--check'),
    });
    const fresh = newFolder();
    generate(fresh, newFolder());
    execFileSync('diff', ['--recursive', '--brief', out, fresh]);
  });

function initProject(manager: string, folder: string, ...flags: string[]) {
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  const env = { ...process.env, npm_config_user_agent: manager, PERKIND_CACHE: join(folder, 'cache') };
  return timed([...PERKIND, 'init', ...flags], env, folder);
}

/** A program that uses the first kind. */
function writeConsumer(folder: string, name: string, kind: string): void {
  const main = `import { connect } from '@perkind/core';\nimport { ${kind} } from '@perkind/${name}';\nawait (await connect()).api(${kind}).get({ name: 'x' });\n`;
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    lib: ['es2023'],
    types: [],
  };
  writeFileSync(join(folder, 'main.ts'), main);
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts'] }));
}

export const providerProject = () =>
  inScratch((crds, newFolder) => {
    const [npm, pnpm, small] = [newFolder(), newFolder(), newFolder()];
    compare('perkind init, with the install', 1, {
      npm: () => initProject('npm', npm, '--crd', crds),
      pnpm: () => initProject('pnpm', pnpm, '--crd', crds),
    });
    const name = readdirSync(join(npm, 'kinds')).find((entry) => !/^(\.|core$|models$)/.test(entry)) ?? '';
    const kind =
      /import \{ (\w+) \} from '@perkind\/(?!core)/.exec(
        readFileSync(join(npm, 'kinds', name, 'README.md'), 'utf8'),
      )?.[1] ?? '';
    initProject('npm', small, '--crd', crds, '--include', name);
    const projects = { 'only that kind is installed': small, 'all are, by npm': npm, 'all are, by pnpm': pnpm };
    const inEach = (command: string[]) =>
      Object.fromEntries(
        Object.entries(projects).map(([title, folder]) => [
          title,
          () => timed([process.execPath, ...command], {}, folder),
        ]),
      );
    for (const folder of Object.values(projects)) writeConsumer(folder, name, kind);
    for (const [version, compiler] of Object.entries(COMPILERS))
      compare(`tsc ${version} on a program with one kind`, 5, inEach([resolve('node_modules', compiler, 'bin/tsc')]));
    compare(
      'An editor opens that program, checks it and completes a name',
      5,
      inEach([resolve('bench/programs/editor.mjs')]),
    );
  });
