// Core under plain esbuild, with no banner. It is linked, as generated output is, so esbuild hides none of its warnings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { run, succeeding } from '../support/processes.ts';
import { linkWorkspace } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();

const { exports } = JSON.parse(readFileSync(join(ROOT, 'packages/core/package.json'), 'utf8'));
const ENTRY_POINTS = Object.keys(exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => join('@perkind/core', path));

function projectWith(program) {
  const project = folderWith({ 'app.mts': program });
  linkWorkspace(project);
  return project;
}

async function runBundled(program, format) {
  const outfile = join(folderWith(), format === 'esm' ? 'app.mjs' : 'app.cjs');
  const entryPoints = [join(projectWith(program), 'app.mts')];
  const { warnings } = await build({
    entryPoints,
    outfile,
    format,
    bundle: true,
    platform: 'node',
    logLevel: 'silent',
  });
  expect(warnings.map(({ text }) => text)).toEqual([]);
  return (await succeeding(run(process.execPath, [outfile], { env: { KUBECONFIG: t.access.kubeconfig } }))).stdout;
}

test.each(['esm', 'cjs'])('every entry point bundles as %s with no warning, and loads', async (format) => {
  // That one awaits Zod.
  const names = ENTRY_POINTS.filter((name) => format === 'esm' || name !== '@perkind/core/crd');
  const program = names.map(
    (name, index) => `import * as e${index} from '${name}'; console.log(Object.keys(e${index}).length > 0);`,
  );
  expect(await runBundled(program.join('\n'), format)).toBe('true\n'.repeat(names.length));
});

const METRICS = `
  import { createMonitor } from '@perkind/core/controller';
  createMonitor({ metrics: true }).then((monitor) => monitor.metrics()).then(console.log);`;

// Each is a program of its own, since the first to load a CommonJS package would pave the way for the others.
const LOADED_LATE = {
  metrics: [METRICS, /# TYPE controller_runtime_reconcile_total/],
  streams: [
    `import { connect } from '@perkind/core';
    connect().then((cluster) => cluster.openStream('/api/v1/namespaces/default/pods/absent/exec', ['v5.channel.k8s.io']))
      .catch((error) => console.log(error.name));`,
    /^NotFoundError/,
  ],
  'a SOCKS proxy': [
    `import { createServer } from 'node:net';
    import { connect } from '@perkind/core';
    const proxy = createServer((socket) => socket.once('data', ([version]) => (console.log('SOCKS', version), process.exit())));
    proxy.listen(0, '127.0.0.1', async () => {
      const cluster = await connect({ proxyUrl: 'socks5://127.0.0.1:' + proxy.address().port });
      await cluster.discover({ apiVersion: 'v1', kind: 'Pod' });
    });`,
    /^SOCKS 5/,
  ],
  'validation and an exec plugin': [
    `import { connect, validate } from '@perkind/core';
    import { ConfigMap } from '@perkind/config-map';
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'false', interactiveMode: 'Never' };
    const kubeconfig = {
      clusters: [{ name: 'a', cluster: { server: 'SERVER', 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'a', user: { exec } }],
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
      'current-context': 'a',
    };
    validate(ConfigMap, { metadata: { name: 'a' }, immutable: 'yes' })
      .then(([{ path }]) => console.log(path))
      .then(() => connect({ kubeconfig }))
      .then((cluster) => cluster.api(ConfigMap).get({ name: 'a' }))
      .catch((error) => console.log(error.message));`,
    /^immutable\n.*plugin false failed: it ended with code 1/,
  ],
};

test.each(Object.keys(LOADED_LATE))('a bundle that is an ES module works with %s', async (name) => {
  const [program, printed] = LOADED_LATE[name];
  expect(await runBundled(program.replace('SERVER', t.cluster.server), 'esm')).toMatch(printed);
});

test('outside a bundle, no global is added', async () => {
  const cwd = projectWith(`${METRICS}\nprocess.on('exit', () => console.log('require' in globalThis));`);
  expect((await succeeding(run(process.execPath, ['app.mts'], { cwd }))).stdout).toMatch(/\nfalse\n$/);
});
