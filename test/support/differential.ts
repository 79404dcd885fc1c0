import { join } from 'node:path';
import { runTasks } from './ansible.ts';
import { installNewestAnsible } from './conda-forge.ts';
import { writeFiles } from './files.ts';
import { generate } from './processes.ts';

/** A task for both collections. `read` picks what else of its result must be the same. */
export const step = (module, parameters, read = () => undefined, keywords = {}) => ({
  module,
  parameters,
  read,
  keywords,
});

/** A result of another shape shows in the comparison. */
function tryToRead(read, result, folder) {
  try {
    return read(result, folder);
  } catch {
    return { unexpected: result };
  }
}

/**
 * Runs the same steps under kubernetes.core and under ours, each in the namespace of its side's name, for which `SIDE`
 * stands in a step. Gives each side's outcomes by the steps' names.
 */
export async function runOnBothSides(t, folderWith, steps, { files = {}, prepare = () => {}, inTurn = false } = {}) {
  const bin = await installNewestAnsible();
  async function runSide([side, collection]) {
    const folder = folderWith();
    writeFiles(folder, files);
    if (side === 'ours')
      await generate([
        '--include',
        'ConfigMap',
        '--include',
        'Deployment',
        '--collection',
        join(folder, 'collections'),
      ]);
    t.kubectl(['create', 'namespace', side]);
    await prepare(side);
    const tasks = Object.entries(steps).map(([name, { module, parameters, keywords }]) => ({
      name,
      [module.includes('.') ? module : `COLLECTION.${module}`]: parameters,
      ...keywords,
    }));
    const own = JSON.parse(JSON.stringify(tasks).replaceAll('SIDE', side).replaceAll('COLLECTION', collection));
    const results = await runTasks(folder, t.access, own, [], { bin });
    const outcomes = Object.entries(steps).map(([name, { read }], index) => {
      const { changed = false, failed = false, method } = results[index];
      const seen = JSON.stringify(tryToRead(read, results[index], folder))?.replaceAll(side, 'SIDE');
      return [name, { ...(failed ? { failed } : { changed, method }), seen: seen && JSON.parse(seen) }];
    });
    return Object.fromEntries(outcomes);
  }
  const sides = Object.entries({ theirs: 'kubernetes.core', ours: 'perkind.core' });
  const [theirs, ours] = inTurn
    ? [await runSide(sides[0]), await runSide(sides[1])]
    : await Promise.all(sides.map(runSide));
  return { theirs, ours, failures: Object.keys(ours).filter((name) => ours[name].failed) };
}
