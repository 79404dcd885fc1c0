import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { forbidSkips } from './test/support/forbid-skips.ts';

// The servers, kubectl and Helm then spend less of the two cores on collecting garbage.
process.env.GOGC ??= '300';

const core = (file: string) => join(import.meta.dirname, 'packages/core/src', file);

const globalSetup = ['test/support/shared-plane.ts'];
// What `./dev test-slow` runs. The longest come first.
const LONGEST = [
  'packaging/managers',
  'packaging/install',
  'cli/applications',
  'extensions/app/corpus',
  'extensions/task/like-kubernetes-core',
  'extensions/task/collection',
  'extensions/task/become',
  'extensions/controller/operator',
  'formats/release',
  'docs/pages',
  'cli/never-stricter',
  'generator/corpus',
  'cli/helm',
  'deploy/made-up',
  'deploy/chart',
  'deploy/modules',
  'deploy/like-helm',
  'projects/platform',
  'packaging/tutorial',
  'extensions/controller/client-go',
  'extensions/task/founding',
  'packaging/publish',
  'apply/past',
  '../examples/operator/operator',
];
const ON_OWN_SERVER = [
  'generator/upgrade',
  'generator/crd-diff',
  'generator/live',
  'extensions/app/rollback',
  'extensions/testing/loopback',
  'apply/differential/history',
  'extensions/app/field-owners',
  'extensions/app/model/model',
  'apply/every-kind',
  'extensions/testing/simulated-pods',
  'api/list-watch',
  'extensions/app/example',
  'extensions/app/hooks/jobs',
  'api/large-objects',
  'readiness/wait-claims',
  'sets/unestablished',
  'ops/copy',
  'sets/restart',
  'api/same-kind-name',
  'ops/drain',
  'extensions/testing/lifetime',
  'docs/examples',
  'apply/short-cut',
  'projects/digest',
  'extensions/operator/run',
  'cli/operator-dev/named-cluster',
  'cli/operator-dev/throw-away',
  'extensions/controller/workloads',
];
const ON_THE_CLOCK = [
  'extensions/app/interleaving',
  'extensions/app/records',
  'extensions/controller/control',
  'connection/request-faults',
  'extensions/controller/lead',
  'extensions/operator/certificate-renewal',
  'extensions/operator/process',
  'extensions/app/lost-lease',
  'extensions/app/large',
  'readiness/wait-status',
  'api/discovery-faults',
];
const GENERATING_OR_COMPILING = [
  'generator/hazards',
  'generator/chart-sources',
  'generator/chart-crds',
  'generator/chart-values',
  'generator/output',
  'cli/init',
  'types/annotations',
  'types/helpers',
  'types/task-parameters',
  'types/types',
  'cli/import',
  'types/strict',
  'generator/killed',
  'generator/spec-diff',
  'generator/spec-check',
  'generator/crd-modules',
  'extensions/crd/breaking-changes',
  'types/embed',
  'generator/any-version',
  'generator/incremental',
  'types/controller',
  'types/strict-server',
  'types/ops',
  'types/project',
  'types/own-kinds',
  'types/admission',
  'packaging/zod',
  'packaging/bundlers',
  'cli/operator-build',
];
const WITH_MANY_CASES = [
  'extensions/app/deploy',
  'cli/manifests',
  'cli/review',
  'apply/recreate',
  'projects/guards',
  'apply/local/like-server',
  'extensions/crd/like-server',
  'extensions/app/strict',
  'extensions/app/preview',
  'cli/app-review',
  'projects/plan',
  'extensions/controller/context',
  'extensions/controller/track',
  'extensions/controller/optional',
  'extensions/app/gate',
  'extensions/app/hooks/events',
  'apply/generate',
  'extensions/app/history',
  'apply/concurrent',
  'extensions/app/prune',
  'extensions/task/modules',
  'extensions/task/answers',
  'extensions/controller/cache',
  'extensions/controller/adoption',
  'extensions/controller/failures',
  'extensions/controller/logs',
  'extensions/controller/children',
  'extensions/testing/reconcile-once',
  'extensions/operator/certificates',
  'extensions/operator/certificate-redeploy',
];
const WITH_HELM_OR_KUSTOMIZE = ['cli/modules', 'cli/target', 'cli/kustomize', 'cli/handover', 'formats/made-up'];
const SLOW = [LONGEST, ON_OWN_SERVER, ON_THE_CLOCK, WITH_MANY_CASES, WITH_HELM_OR_KUSTOMIZE, GENERATING_OR_COMPILING]
  .flat()
  .map((name) => posix.join('test', `${name}.test.ts`));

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
      { find: /^@perkind\/core\/((?:util\/)?[\w-]+)$/, replacement: core('$1.ts') },
    ],
  },
  test: {
    setupFiles: ['test/support/isolate.ts'],
    reporters: [...configDefaults.reporters, ...(mustRunEverything ? [forbidSkips] : [])],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // One more than CI has cores, since tests often wait for a server or the clock.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{packages/core,packages/deploy,generator}/src/**/*.test.ts'], isolate: false },
      },
      {
        extends: true,
        test: {
          name: 'whole',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...SLOW, 'test/node/**', 'test/formats/*/**'],
          globalSetup,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'slow', include: SLOW, globalSetup, testTimeout: 300_000 } },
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
