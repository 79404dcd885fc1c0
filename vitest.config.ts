import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { forbidSkips } from './test/support/forbid-skips.ts';

const core = (file: string) => join(import.meta.dirname, 'packages/core/src', file);

const globalSetup = ['test/support/shared-plane.ts'];
// What `./dev test-slow` runs, longest first.
const SLOW = [
  'packaging/managers',
  'packaging/install',
  'cli/applications',
  'extensions/app/corpus',
  'extensions/task/like-kubernetes-core',
  'extensions/task/collection',
  'extensions/task/become',
  'extensions/controller/operator',
  'formats/release',
  'cli/never-stricter',
  'generator/corpus',
  'cli/helm',
  'packaging/tutorial',
  'extensions/controller/client-go',
  'extensions/task/founding',
  'packaging/publish',
].map((name) => `test/${name}.test.ts`);

/** With no earlier run to go by, vitest orders by size, and a long file that starts last leaves a core idle. */
class LongestFirst extends BaseSequencer {
  async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => SLOW.findIndex((path) => moduleId.endsWith(path));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const mustRunEverything =
  process.env.CI && !process.env.PERKIND_NO_NODE && existsSync(join(import.meta.dirname, '../shared'));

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
    sequence: { sequencer: LongestFirst },
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['{packages/core,generator}/src/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'whole',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...SLOW, 'test/node/**', 'test/formats/*/**'],
          globalSetup,
        },
      },
      { extends: true, test: { name: 'slow', include: SLOW, globalSetup } },
      // The files share one node, which one of them drains.
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/node/*.test.ts'],
          globalSetup: 'test/node/set-up.ts',
          fileParallelism: false,
        },
      },
    ],
  },
});
