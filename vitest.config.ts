import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import { forbidSkips } from './test/support/forbid-skips.ts';

const core = (file: string) => join(import.meta.dirname, 'packages/core/src', file);

const globalSetup = ['test/support/shared-plane.ts'];
const INSTALLS = 'test/packaging/**/*.test.ts';
const mustRunEverything = process.env.CI && existsSync(join(import.meta.dirname, '../shared'));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@perkind\/core$/, replacement: core('index.ts') },
      { find: /^@perkind\/core\/([\w-]+)$/, replacement: core('$1.ts') },
    ],
  },
  test: {
    setupFiles: ['test/support/isolate.ts'],
    reporters: [...configDefaults.reporters, ...(mustRunEverything ? [forbidSkips] : [])],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['{packages/core,generator}/src/**/*.test.ts'] } },
      { extends: true, test: { name: 'whole', include: ['test/**/*.test.ts'], exclude: [INSTALLS], globalSetup } },
      { extends: true, test: { name: 'installs', include: [INSTALLS], globalSetup } },
    ],
  },
});
