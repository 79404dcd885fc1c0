import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'vitest';
import { useFolders } from '../../support/files.ts';
import { run } from '../../support/processes.ts';
import { linkWorkspace } from '../../support/project.ts';

const folderWith = useFolders();

/** Runs a program on the built package, with a temporary folder of its own. */
function runOwner(body, env = {}) {
  const cwd = folderWith({ 'owner.mjs': `import { startCluster } from '@perkind/core/testing';\n${body}` });
  const temporary = folderWith();
  linkWorkspace(cwd);
  const leftovers = () => [
    ...readdirSync(temporary),
    ...spawnSync('ps', ['-Awwo', 'args'], { encoding: 'utf8' })
      .stdout.split('\n')
      .filter((command) => command.includes(temporary)),
  ];
  const running = run(process.execPath, ['owner.mjs'], { cwd, env: { TMPDIR: temporary, ...env } });
  return { running, leftovers, cwd };
}

// These run side by side, as users' test files do.
test.concurrent('nothing is left after a SIGKILL of the owner', async ({ expect }) => {
  const { running, leftovers, cwd } = runOwner(`
    await startCluster({ controllers: false });
    (await import('node:fs')).writeFileSync('started', '');
    setInterval(() => {}, 1000);`);
  try {
    await expect.poll(() => existsSync(join(cwd, 'started')), { timeout: 100_000 }).toBe(true);
    for (const program of ['etcd.log', 'kube-apiserver']) expect(leftovers().join('\n')).toContain(program);
  } finally {
    running.child.kill('SIGKILL');
  }
  await expect.poll(leftovers).toEqual([]);
});

test.concurrent('an owner that forgets its cluster ends, and never uses a proxy', async ({ expect }) => {
  let proxied = 0;
  await using proxy = createServer((socket) => void (proxied++, socket.destroy())).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const { running, leftovers } = runOwner(
    `const { cluster } = await startCluster({ pods: 'simulated' });
    console.log((await cluster.request('/api/v1/nodes/simulated')).status.conditions[0].status);`,
    { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: '', no_proxy: '' },
  );
  expect({ ...(await running), proxied }).toEqual({ code: 0, stdout: 'True\n', stderr: '', proxied: 0 });
  await expect.poll(leftovers).toEqual([]);
});

test.concurrent("a failed start gives the program's own words, and leaves nothing", async ({ expect }) => {
  const { running, leftovers } = runOwner(`
    const error = await startCluster({ apiServerFlags: ['--no-such-flag'] }).catch((error) => error);
    console.log(error.message, (await import('node:fs')).readdirSync(process.env.TMPDIR));`);
  expect((await running).stdout).toMatch(/^kube-apiserver stopped[^]*unknown flag: --no-such-flag[^]*\[\]\n$/);
  expect(leftovers()).toEqual([]);
});
