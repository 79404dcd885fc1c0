#!/usr/bin/env node
// On an older Node the program would fail while it loads, with no word of why.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major > 22 || (major === 22 && minor >= 19)) {
  process.getBuiltinModule('node:module').enableCompileCache();
  await import('./program.ts');
} else {
  console.error(`error: perkind needs Node 22.19 or later, and this is ${process.version}`);
  process.exitCode = 2;
}

export {};
