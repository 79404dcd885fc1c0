import { listInstalled, readInstalled } from '../installation.ts';
import { packageFolder, type Layout } from '../layout.ts';
import type { GenerationPlan, KindPackage } from '../plan.ts';
import { emitAutoImports } from './auto-import.ts';
import { emitKindPackage } from './kind-package.ts';
import { emitModels } from './models.ts';
import type { PackageInfo } from './package-json.ts';
import type { Files } from './source.ts';
import { nameTypes } from './symbols.ts';

/** A copy of the core that came with this perkind, so that the output installs with no registry copy of ours. */
function copyCore(): Files {
  const built = listInstalled('packages/core/dist').map((path) => `dist/${path}`);
  const paths = ['package.json', 'README.md', 'LICENSE', ...built];
  const files = new Map(paths.map((path) => [path, readInstalled(`packages/core/${path}`)]));
  return files.set(
    '.gitignore',
    '# Most projects ignore dist, but this one is part of the package.\n!/dist/\n!/dist/**\n',
  );
}

/** Every file of the output folder, except those of the earlier packages that are `kept`. */
export function emitPackages(
  plan: GenerationPlan & { kept?: KindPackage[] },
  source: Omit<PackageInfo, 'layout'>,
  layout: Layout,
  onProgress?: (text: string) => void,
): Files {
  const { packages, definitions, kept = [] } = plan;
  const origin = { ...source, layout };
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
  if (layout === 'flat')
    emitAutoImports([...packages, ...kept], origin.scope).forEach((text, path) => files.set(path, text));
  for (const [index, kindPackage] of packages.entries()) {
    onProgress?.(`Writing package ${index + 1} of ${packages.length}`);
    add(packageFolder(kindPackage.name, layout), emitKindPackage(kindPackage, context, origin));
  }
  return files;
}
