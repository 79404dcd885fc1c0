import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { installedPath, readInstalled } from '../installation.ts';
import type { GenerationPlan } from '../plan.ts';
import { emitKindPackage } from './kind-package.ts';
import { emitModels } from './models.ts';
import type { PackageInfo } from './package-json.ts';
import type { Files } from './source.ts';
import { nameTypes } from './symbols.ts';

/** `flat` has every package side by side, core included. `workspace` has kinds under `kinds/`, and brings its own core. */
export type Layout = 'flat' | 'workspace';

export const packageFolder = (name: string, layout: Layout): string =>
  layout === 'workspace' ? `kinds/${name}` : name;

/** A copy of the core that came with this perkind, so that the output installs with no registry copy of ours. */
function copyCore(): Files {
  const core = installedPath('packages/core');
  const built = readdirSync(join(core, 'dist'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(core, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  const paths = ['package.json', 'README.md', 'LICENSE', ...built];
  return new Map(paths.map((path) => [path, readInstalled(`packages/core/${path}`)]));
}

/** Every file of the output folder. */
export function emitPackages(
  plan: GenerationPlan,
  origin: PackageInfo,
  layout: Layout,
  onProgress?: (text: string) => void,
): Files {
  const { packages, definitions } = plan;
  const symbols = nameTypes(
    Object.keys(definitions),
    packages.flatMap(({ versions }) => versions),
  );
  const context = { plan, symbols, scope: origin.scope };
  const files: Files = new Map();
  const add = (folder: string, contents: Files) =>
    contents.forEach((text, path) => files.set(`${folder}/${path}`, text));

  if (layout === 'flat') add('core', copyCore());
  onProgress?.('Writing types');
  add('models', emitModels(plan, symbols, origin));
  for (const [index, kindPackage] of packages.entries()) {
    onProgress?.(`Writing package ${index + 1} of ${packages.length}`);
    add(packageFolder(kindPackage.name, layout), emitKindPackage(kindPackage, context, origin));
  }
  return files;
}
