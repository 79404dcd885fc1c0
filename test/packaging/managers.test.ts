import { appendFileSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { listAutoImports } from './editor.ts';
import { COMMIT, pack, setUpManagers, shell, startEmptyRegistry } from './outside.ts';

const t = useSharedCluster();
const folderWith = useFolders();
let tarball, env;
beforeAll(async () => {
  [tarball, env] = await Promise.all([pack(folderWith(), '.'), setUpManagers()]);
});

const TSC = `node ${join(ROOT, 'node_modules/typescript-7/bin/tsc')}`;
const MANAGERS = {
  npm: { add: 'npm install -D', exec: 'npx --no --', frozen: 'npm ci' },
  pnpm: {
    add: 'pnpm add -D --ignore-workspace-root-check',
    exec: 'pnpm exec',
    frozen: 'pnpm install --frozen-lockfile',
  },
  Yarn: {
    add: 'yarn add -D',
    exec: 'yarn',
    frozen: 'yarn install --immutable',
    node: 'yarn node',
    // TypeScript 7 is several times faster, but Plug'n'Play needs the compiler that Yarn has patched.
    layouts: [
      { linker: 'node-modules', tsc: TSC },
      { linker: 'pnp', tsc: 'yarn tsc' },
    ],
  },
  Bun: {
    add: 'bun add -d',
    exec: 'bun run',
    frozen: 'bun install --frozen-lockfile',
    // Bun installs from no folder that is missing.
    restore: 'bunx --package "$PWD/perkind.tgz" perkind generate && bun install --frozen-lockfile',
  },
};

const TOOLS = 'typescript@5.9 @types/node@22';
const TSCONFIG = {
  compilerOptions: {
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    strict: true,
    noEmit: true,
    skipDefaultLibCheck: true,
  },
  include: ['src'],
};
const program = (scope) => `import { connect } from '@perkind/core';
import { toKubeConfig } from '@perkind/core/client-node';
import { ConfigMap } from '${scope}/config-map';

const cluster = await connect();
const metadata = { name: String(process.argv[2]), namespace: '${t.namespace}' };
const data = { user: toKubeConfig(cluster).getCurrentContext() };
console.log((await cluster.api(ConfigMap).ensure({ metadata, data }, { validate: true })).action);
// @ts-expect-error The types of models must have been found.
export const wrong: ConfigMap = { metadata: { name: 1 } };
`;

describe.each(Object.entries(MANAGERS))('%s', { timeout: 600_000 }, (name, manager) => {
  const { add, exec, frozen, node = 'node', restore = `${frozen} && ${exec} perkind generate` } = manager;
  // What is committed is the same in every layout. So a repository is set up once, in the strictest, and cloned for each.
  const { layouts = [{ tsc: TSC }] } = manager;
  const strictest = layouts.at(-1);
  const sh = (cwd, command, { linker } = strictest) =>
    shell(cwd, command, { ...env, CI: 'true', YARN_NODE_LINKER: linker, KUBECONFIG: t.access.kubeconfig });

  function createRepository(registry, files) {
    const root = folderWith({ ...registry.files, '.gitignore': 'node_modules\ndist\n.yarn\n.pnp.*\n', ...files });
    cpSync(tarball, join(root, 'perkind.tgz'));
    return root;
  }

  async function commitAndClone(root, wanted = layouts) {
    const clones = wanted.map((layout) => ({ clone: folderWith(), layout }));
    await sh(root, [COMMIT, ...clones.map(({ clone }) => `git clone --quiet . ${clone}`)].join(' && '));
    return clones;
  }

  async function expectToEnsure(project, layout) {
    const object = unique('installed');
    expect((await sh(project, `${node} src/main.ts ${object}`, layout)).stdout).toBe('created\n');
    expect(t.stored('configmap', object).data).toEqual({ user: 'perkind' });
  }

  test('a project, with its output committed and then ignored', async () => {
    using registry = await startEmptyRegistry();
    const project = createRepository(registry, {
      'package.json': { name: 'shop', type: 'module' },
      'tsconfig.json': TSCONFIG,
      'src/main.ts': program('@perkind'),
    });
    await sh(project, `git init --quiet && ${add} perkind@file:./perkind.tgz ${TOOLS}`);
    const { stdout, stderr } = await sh(project, `${exec} perkind init`);
    expect(stderr).not.toMatch(/^warning:/m);
    expect(stdout).toContain(`run \`${node} hello.ts\``);

    for (const { clone, layout } of await commitAndClone(project)) {
      await sh(clone, `${frozen} && ${layout.tsc}`, layout);
      await expectToEnsure(clone, layout);
      await sh(clone, `${exec} perkind init`, layout);
      expect((await sh(clone, 'git status --porcelain')).stdout).toBe('');
      // Under Plug'n'Play an editor needs Yarn's own wrapper of the server.
      if (layout.linker !== 'pnp')
        expect(await listAutoImports(clone, 'src/new.ts', 'Deployment')).toContain('@perkind/deployment');
    }

    appendFileSync(join(project, '.gitignore'), 'kinds\n');
    await sh(project, `git rm -r --cached --quiet kinds && ${exec} perkind init --include ConfigMap`);
    const bare = await commitAndClone(project);
    for (const { clone, layout } of bare) {
      expect(existsSync(join(clone, 'kinds'))).toBe(false);
      // The declarations themselves were checked above.
      await sh(clone, `${restore} && ${layout.tsc} --skipLibCheck`, layout);
      await expectToEnsure(clone, layout);
      expect((await sh(clone, 'git status --porcelain')).stdout).toBe('');
    }
    expect(registry.asked).toEqual([]);

    await expect(sh(bare.at(-1).clone, `${add} @perkind/other`)).rejects.toThrow();
    expect(registry.asked).toContain('/@perkind/other');
  });

  test('a workspace, at its root and in a member whose kinds come and go', async () => {
    using registry = await startEmptyRegistry();
    const root = createRepository(registry, {
      'package.json': { name: 'all', private: true, type: 'module', workspaces: ['apps/*'] },
      ...(name === 'pnpm' && { 'pnpm-workspace.yaml': 'packages: [apps/*]\n' }),
      'src/main.ts': program('@perkind'),
      'apps/shop/package.json': { name: 'shop', type: 'module' },
      'apps/shop/tsconfig.json': TSCONFIG,
      'apps/shop/src/main.ts': program('@acme'),
    });
    const member = join(root, 'apps/shop');
    // Yarn tells a workspace from a folder of projects by its lockfile.
    if (name === 'Yarn') writeFiles(root, { 'yarn.lock': '' });
    await sh(member, `${add} perkind@file:../../perkind.tgz ${TOOLS}`);
    await sh(member, `${exec} perkind init --scope @acme --include Secret`);
    await sh(member, `${exec} perkind init --config ../../perkind.config.json --include ConfigMap`);

    const { stdout } = await sh(member, `${exec} perkind generate --include ConfigMap`);
    const [, install] = /To install the changes, run `(.+)`\./.exec(stdout);
    await shell(member, install, { ...env, CI: undefined, YARN_NODE_LINKER: strictest.linker });
    expect(readFileSync(join(member, 'package.json'), 'utf8')).not.toContain('secret');
    await expectToEnsure(member);

    // The other test checks the other layouts, and the declarations themselves.
    const [{ clone }] = await commitAndClone(root, [strictest]);
    await sh(clone, `${frozen} && cd apps/shop && ${strictest.tsc} --skipLibCheck`);
    await expectToEnsure(clone);
    await expectToEnsure(join(clone, 'apps/shop'));
    expect(registry.asked).toEqual([]);
  });
});
