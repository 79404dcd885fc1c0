// A user's shell, outside the checkout.
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../support/files.ts';
import { run, succeeding } from '../support/processes.ts';

// What pnpm puts in the environment of `pnpm test` would steer the package manager of a user's project.
const OUTSIDE = {
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_user_agent: undefined,
  NODE_PATH: undefined,
};
export const shell = (cwd, command, env = {}) =>
  succeeding(run('sh', ['-c', command], { cwd, env: { ...OUTSIDE, ...env } }));

export const COMMIT =
  'git init --quiet && git add . && git -c user.name=test -c user.email=test@example.invalid commit --quiet --message test';

/** The tarballs of these folders of the repository, as words of a command. */
export async function pack(destination, ...packages) {
  for (const folder of packages)
    await shell(join(ROOT, folder), `pnpm pack --config.ignore-scripts=true --pack-destination ${destination}`);
  return readdirSync(destination)
    .map((name) => join(destination, name))
    .join(' ');
}

const YARN = '4.19.0';
const BUN = '1.5.0';
const NPM = '12.2.3';

/** A folder of the cache in which these packages are installed. */
async function installTools(name, packages) {
  const cache = process.env.PERKIND_CACHE ?? join(homedir(), '.cache/perkind');
  const folder = join(cache, name);
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const partial = mkdtempSync(`${folder}-`);
    await shell(partial, `npm install --prefix . --ignore-scripts=false ${packages}`);
    renameSync(partial, folder);
  }
  return folder;
}

/** The environment in which `npm` is npm 12. */
export async function setUpNpm12() {
  const folder = await installTools(`npm-${NPM}`, `npm@${NPM}`);
  return { PATH: `${join(folder, 'node_modules/.bin')}:${process.env.PATH}` };
}

/** The environment in which Yarn and Bun run, and use the registry that npm does. */
export async function setUpManagers() {
  const folder = await installTools(`yarn-${YARN}-bun-${BUN}`, `@yarnpkg/cli-dist@${YARN} bun@${BUN}`);
  const registry = (await shell(folder, 'npm config get registry')).stdout.trim();
  return {
    PATH: `${join(folder, 'node_modules/.bin')}:${process.env.PATH}`,
    BUN_CONFIG_REGISTRY: registry,
    DO_NOT_TRACK: '1',
    YARN_NPM_REGISTRY_SERVER: registry.replace(/\/$/, ''),
    YARN_ENABLE_TELEMETRY: '0',
    YARN_ENABLE_HARDENED_MODE: '0',
    // Our own lockfile may be as new as today.
    YARN_NPM_MINIMAL_AGE_GATE: '0',
    YARN_UNSAFE_HTTP_WHITELIST: `127.0.0.1,${new URL(registry).hostname}`,
  };
}

/** An empty registry that records what it is asked, and the files that send our scopes to it. */
export async function startEmptyRegistry() {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(decodeURIComponent(request.url));
    response.writeHead(404).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const files = {
    '.npmrc': `@perkind:registry=${url}/\n@acme:registry=${url}/\n`,
    '.yarnrc.yml': `npmScopes:\n  perkind: { npmRegistryServer: "${url}" }\n  acme: { npmRegistryServer: "${url}" }\n`,
  };
  return { asked, files, [Symbol.dispose]: () => void server.close() };
}
