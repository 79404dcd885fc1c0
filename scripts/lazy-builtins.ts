import type { Plugin } from 'esbuild';

/** commander imports this for subcommands in other programs, of which we have none. */
const SELDOM_USED = 'node:child_process';

function moduleFor(name: string): string {
  const load = `process.getBuiltinModule('${name}')`;
  const whole = name === SELDOM_USED ? `new Proxy({}, { get: (_, key) => ${load}[key] })` : load;
  const keys = Object.keys(process.getBuiltinModule(name) ?? {}).filter((key) => /^[a-z]\w*$/i.test(key));
  return [
    `const pick = (key) => ${load}[key];`,
    `export default /* @__PURE__ */ ${whole};`,
    ...keys.map((key) => `const _${key} = /* @__PURE__ */ pick('${key}'); export { _${key} as ${key} };`),
  ].join('\n');
}

/**
 * Importing a built-in module evaluates all its lazy exports, which for `node:util` loads worker threads. This takes only
 * those that are used. Each importer gets its own copy, as a shared one would be a chunk to load.
 */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, importer }) => ({
      path,
      namespace: 'builtin',
      suffix: `?${importer.split(/[\\/]/).slice(-2).join('/')}`,
    }));
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({ contents: moduleFor(path) }));
  },
};
