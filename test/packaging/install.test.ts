import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { COMPILERS, typeErrorsIn } from '../support/project.ts';
import { COMMIT, pack, setUpNpm12, shell } from './outside.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const SLOW = { timeout: 400_000 };

const BODY = `connect().then(async (cluster) => {
  const { action } = await cluster.api(ConfigMap).ensure({ metadata: { name: process.argv[2], namespace: '${t.namespace}' }, binary_data: { a: 'eA==' } }, { validate: true });
  console.log(action);
});`;
const PROGRAMS = {
  'package.json': { private: true },
  'main.mts': `import { connect } from '@perkind/core';\nimport { ConfigMap } from '@perkind/config-map/snake';\n${BODY}`,
  'main.cjs': `const { connect } = require('@perkind/core');\nconst { ConfigMap } = require('@perkind/config-map/snake');\n${BODY}`,
};

// The simulated node is registered by a worker thread.
const LAB = `import { startCluster } from '@perkind/core/testing';
import { Node } from '@perkind/node';
const { cluster, stop } = await startCluster({ pods: 'simulated' });
for await (const node of cluster.api(Node).list()) console.log(node.kind);
await stop();`;
const FAILING = `import { connect } from '@perkind/core';
await connect({ kubeconfig: 'missing' }).catch((error) => console.log(error.stack));`;

async function expectToWork(project, ...programs) {
  for (const program of programs) {
    const name = unique('installed');
    expect(await shell(project, `node ${program} ${name}`, { KUBECONFIG: t.access.kubeconfig })).toEqual({
      code: 0,
      stdout: 'created\n',
      stderr: '',
    });
    expect(t.stored('configmap', name).binaryData).toEqual({ a: 'eA==' });
  }
}

async function projectWith(perkind, setUp) {
  const project = folderWith(PROGRAMS);
  await shell(project, `npm install ${perkind} && ${setUp}`);
  return project;
}

test(
  'from the tarball, by hand: ESM, require, a bundle, every entry point, source maps and both compilers',
  SLOW,
  async () => {
    const project = await projectWith(
      await pack(folderWith(), '.'),
      'npx --no perkind generate --out kinds && npm install ./kinds/*',
    );
    const bundles = { 'bundle.mjs': 'esm', 'bundle.cjs': 'cjs' };
    const alone = folderWith();
    for (const [name, format] of Object.entries(bundles))
      await build({
        entryPoints: [join(project, 'main.mts')],
        bundle: true,
        platform: 'node',
        format,
        outfile: join(alone, name),
        logLevel: 'error',
      });
    await expectToWork(project, 'main.mts', 'main.cjs');
    await expectToWork(alone, ...Object.keys(bundles));

    const entryPoints = readdirSync(join(ROOT, 'packages/core/src'))
      .filter((name) => /^[\w-]+\.ts$/.test(name))
      .map((name) => `@perkind/core/${name.slice(0, -3)}`.replace('/index', ''));
    writeFiles(project, {
      'all.mts': entryPoints.map((name, index) => `export * as entry${index} from '${name}';`).join('\n'),
      'lab.mjs': LAB,
      'fail.mjs': FAILING,
    });
    expect((await shell(project, 'node all.mts && node lab.mjs')).stdout).toBe('Node\n');
    expect((await shell(project, 'node --enable-source-maps fail.mjs')).stdout).toMatch(
      /kinds\/core\/src\/connection\/[\w-]+\.ts:\d+/,
    );

    writeFiles(project, { 'required.cts': PROGRAMS['main.mts'] });
    for (const compiler of Object.values(COMPILERS)) expect(await typeErrorsIn(project, { compiler })).toBe('');
  },
);

/** A repository with this checkout's files and these, and nothing that was installed or built. */
async function cloneOfCheckout(files = {}) {
  const repository = folderWith();
  const { stdout } = await shell(ROOT, 'git ls-files --cached --others --exclude-standard');
  for (const file of stdout
    .trim()
    .split('\n')
    .filter((path) => existsSync(join(ROOT, path))))
    cpSync(join(ROOT, file), join(repository, file));
  writeFiles(repository, files);
  await shell(repository, COMMIT);
  return repository;
}

test('from the git URL', SLOW, async () => {
  await expectToWork(await projectWith(`git+file://${await cloneOfCheckout()}`, 'npx --no perkind init'), 'main.mts');
});

test('from the git URL under npm 12, once the project allows it', SLOW, async () => {
  const env = await setUpNpm12();
  const project = folderWith(PROGRAMS);
  // npm installs every development tool before it builds. The test above shows that it can, and here one will do.
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const { '@types/node': types } = manifest.devDependencies;
  const files = { 'package.json': { ...manifest, devDependencies: { '@types/node': types } } };
  const install = `npm install --save-dev git+file://${await cloneOfCheckout(files)}`;
  await expect(shell(project, install, env)).rejects.toThrow('EALLOWGIT');
  await shell(project, `echo allow-git=root >> .npmrc && ${install} && npx --no perkind init --include ConfigMap`, env);
  await expectToWork(project, 'main.mts');
});

test('./dev pack makes a tarball with the command in it, also in a clone where ./dev has run', SLOW, async () => {
  const clone = await cloneOfCheckout();
  const { stdout } = await shell(clone, './dev typecheck --version && ./dev pack && tar -tf perkind-*.tgz');
  expect(stdout).toContain('package/dist/cli/perkind.js');
  expect(stdout).toContain('package/packages/core/dist/index.d.ts');
});

test('from the tarballs of core, models and a kind', SLOW, async () => {
  const project = folderWith(PROGRAMS);
  await shell(
    project,
    `npm install ${await pack(folderWith(), 'packages/core', 'packages/models', 'packages/kinds/config-map')}`,
  );
  await expectToWork(project, 'main.mts');
  expect(await typeErrorsIn(project)).toBe('');
});
