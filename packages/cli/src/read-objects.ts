import { ConfigError, readManifests, type KubernetesObject } from '@perkind/core';
import { isModule } from '@perkind/generator/modules/is-module';
import type { FileFlags } from './flags.ts';
import type { ModuleRun, RenderTarget } from './modules/context.ts';
import { parseValues } from './modules/values.ts';
import { printWarnings } from './terminal.ts';

const loadModules = () => import('./modules/context.ts');

/** The objects that `-f` names, in order, and then those of `-k`. Only a module that is named outright is run. */
export async function readObjects(
  { filename = [], kustomize = [], recursive, value = [] }: FileFlags,
  target: RenderTarget,
  onUnread?: (keys: string[]) => void,
): Promise<KubernetesObject[]> {
  const { values, unread } = parseValues(value);
  const parts: (ModuleRun | { objects: KubernetesObject[] })[] = [];
  const allObjects = () => parts.flatMap(({ objects }) => objects);
  const manifests: string[] = [];
  // Manifests are read together, as the limits on memory are those of one call.
  const readPending = async () => parts.push({ objects: await readManifests(manifests.splice(0), { recursive }) });
  for (const path of filename) {
    if (isModule(path)) {
      await readPending();
      parts.push(await (await loadModules()).runWithContext(path, target, values, allObjects()));
    } else manifests.push(path);
  }
  await readPending();
  for (const folder of kustomize) {
    const deploy = await import('@perkind/deploy');
    parts.push({ objects: await deploy.kustomize(folder, { onWarning: (warning) => printWarnings([warning]) }) });
  }
  for (const [index, part] of parts.entries())
    if ('path' in part) parts[index] = await (await loadModules()).rerunForNewCrds(part, target, values, allObjects());

  const runs = parts.filter((part) => 'path' in part);
  printWarnings(runs.flatMap(({ warnings }) => warnings));
  if (value.length && !runs.some(({ hasTakenContext }) => hasTakenContext))
    throw new ConfigError(
      'Nothing takes --value: it is for a .ts or .js file, named with -f, whose default export is a function of { values, namespace }',
    );
  printWarnings(Array.from(unread, (key) => `--value ${key} was never read; is its key misspelt?`));
  onUnread?.([...unread]);
  return allObjects();
}
