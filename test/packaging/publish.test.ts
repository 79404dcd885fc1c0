import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { publint } from 'publint';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, useFolders } from '../support/files.ts';
import { run, succeeding } from '../support/processes.ts';

const folderWith = useFolders();
const manifestOf = (folder) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));

test.each(['packages/core', 'packages/models', 'packages/kinds/horizontal-pod-autoscaler'])(
  '%s passes publint and are-the-types-wrong',
  async (folder) => {
    const destination = folderWith();
    await succeeding(run('pnpm', ['pack', '--pack-destination', destination], { cwd: join(ROOT, folder) }));
    const tarball = join(destination, readdirSync(destination)[0]);
    expect(
      (
        await publint({
          pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
          strict: true,
          level: 'warning',
        })
      ).messages,
    ).toEqual([]);
    const { code, stdout } = await run(join(ROOT, 'node_modules/.bin/attw'), [
      tarball,
      '--profile',
      'esm-only',
      '--no-definitely-typed',
    ]);
    expect(code, stdout).toBe(0);
  },
);

test('the root, which bundles the other packages, has their dependencies and their version', () => {
  const parts = ['packages/core', 'packages/cli', 'packages/ansible', 'generator'].map(manifestOf);
  const needed = parts.flatMap(({ dependencies }) => Object.entries(dependencies));
  expect(manifestOf('.').dependencies).toEqual(
    Object.fromEntries(needed.filter(([name]) => !name.startsWith('@perkind/'))),
  );
  expect(new Set(parts.map(({ version }) => version))).toEqual(new Set([manifestOf('.').version]));
});

test('one script publishes every package', { timeout: 400_000 }, async () => {
  const methods = new Set();
  const registry = createServer(
    (request, response) => (methods.add(request.method), response.writeHead(404).end('{}')),
  );
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void registry.close());
  const publish = (...args) =>
    succeeding(
      run(
        process.execPath,
        [
          'scripts/publish.ts',
          '--dry-run',
          '--no-git-checks',
          `--registry=http://127.0.0.1:${registry.address().port}`,
          ...args,
        ],
        { cwd: ROOT },
      ),
    );
  expect((await publish('--filter=@perkind/secret...')).stdout).toContain('+ @perkind/secret@');

  // npm takes a second for each package, so for the whole set a script stands in for it, and names what it is given.
  const npm = join(folderWith(), 'npm');
  writeFileSync(
    npm,
    '#!/bin/sh\nfor word; do case $word in *.tgz) tar -xzOf "$word" package/package.json;; esac; done',
    { mode: 0o755 },
  );
  const { stdout } = await publish(`--npm-path=${npm}`);
  const names = ['core', 'models', ...readdirSync(join(ROOT, 'packages/kinds'))].map((name) => `@perkind/${name}`);
  expect(Array.from(stdout.matchAll(/"name": "(.+)"/g), ([, name]) => name).sort()).toEqual(
    [...names, 'perkind'].sort(),
  );
  expect([...methods]).toEqual(['GET']);
});
