// Prints the tables of docs/performance.md. Arguments pick scenarios.
import { cpus, totalmem } from 'node:os';
import { admission } from './scenarios/admission.ts';
import { ansible } from './scenarios/ansible.ts';
import { application, applicationScale } from './scenarios/application.ts';
import { create, manifests, one, scale, unchanged } from './scenarios/apply.ts';
import { chart } from './scenarios/chart.ts';
import { cache, churn, controller } from './scenarios/controller.ts';
import { largeApplication } from './scenarios/large-application.ts';
import { list } from './scenarios/list.ts';
import { casing, generate, tsc } from './scenarios/offline.ts';
import { operator } from './scenarios/operator.ts';
import { ops } from './scenarios/ops.ts';
import { project } from './scenarios/project.ts';
import { provider, providerProject } from './scenarios/provider.ts';
import { start } from './scenarios/start.ts';

const SCENARIOS = new Map(
  Object.entries({
    start,
    one,
    create,
    unchanged,
    manifests,
    scale,
    application,
    applicationScale,
    largeApplication,
    chart,
    project,
    controller,
    churn,
    cache,
    admission,
    operator,
    ops,
    list,
    casing,
    tsc,
    ansible,
    generate,
    provider,
    providerProject,
  }),
);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...SCENARIOS.keys()];
if (!names.every((name) => SCENARIOS.has(name))) {
  console.error(`The scenarios are: ${[...SCENARIOS.keys()].join(', ')}`);
  process.exit(2);
}
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
for (const name of names) await SCENARIOS.get(name)?.();
