/* global require */
/* eslint-disable @typescript-eslint/no-require-imports */
// In a bundle that is an ES module, esbuild leaves CommonJS packages to a global `require`, and Node has none. This adds one
// for Node's own modules. Anywhere else the first call works, and nothing is changed.
try {
  require('node:events');
} catch {
  globalThis.require ??= (name) => {
    const builtin = process.getBuiltinModule(name);
    if (!builtin) throw new Error(`Cannot require "${name}", which is not in the bundle`);
    return builtin;
  };
}
