import { asObject } from '@perkind/core/json';
import { listInstalled, readInstalled } from '../installation.ts';
import { packageFolder, type Layout } from '../layout.ts';
import { isCustom, type GenerationPlan, type KindPackage } from '../plan.ts';
import { emitAutoImports, KIND_INDEX, type NamedKind } from './auto-import.ts';
import { emitKindPackage } from './kind-package.ts';
import { emitModels, emitModules } from './models.ts';
import type { PackageInfo } from './package-json.ts';
import type { Files } from './source.ts';
import { nameTypes, type Symbols } from './symbols.ts';

/** A copy of the core that came with this perkind, so that the output installs with no registry copy of ours. */
function copyCore(): Files {
  const built = listInstalled('packages/core/dist').map((path) => `dist/${path}`);
  const paths = ['README.md', 'LICENSE', ...built];
  const files = new Map(paths.map((path) => [path, readInstalled(`packages/core/${path}`)]));
  const manifest = { ...asObject(JSON.parse(readInstalled('packages/core/package.json'))), types: `./${KIND_INDEX}` };
  files.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  return files.set(
    '.gitignore',
    '# Most projects ignore dist, but this one is part of the package.\n!/dist/\n!/dist/**\n',
  );
}

const symbolsOf = ({ definitions, packages }: GenerationPlan) =>
  nameTypes(
    Object.keys(definitions),
    packages.flatMap(({ versions }) => versions),
  );

const within = (folder: string, files: Files) =>
  Array.from(files, ([path, text]): [string, string] => [`${folder}/${path}`, text]);

const emitKinds = (plan: GenerationPlan, symbols: Symbols, origin: PackageInfo) =>
  plan.packages.flatMap((each) =>
    within(
      packageFolder(each.name, origin.layout),
      emitKindPackage(each, { plan, symbols, scope: origin.scope }, origin),
    ),
  );

export const toNamedKind = ({ name, versions: [{ kind }] }: KindPackage): NamedKind => ({ name, kind });

/** Every file of the output folder, except those of the `others`, which are kept or written apart. */
export function emitPackages(
  plan: GenerationPlan,
  source: Omit<PackageInfo, 'layout'>,
  layout: Layout,
  others: NamedKind[] = [],
): Files {
  const origin = { ...source, layout };
  const symbols = symbolsOf(plan);
  const named = [...plan.packages.map(toNamedKind), ...others];
  return new Map([
    ...(layout === 'flat' ? [...within('core', copyCore()), ...emitAutoImports(named, origin.scope)] : []),
    ...within('models', emitModels(plan, symbols, origin)),
    ...emitKinds(plan, symbols, origin),
  ]);
}

/** The files that custom kinds have to themselves: their packages, and their own modules of models. */
export function emitCustomPackages(plan: GenerationPlan, scope: string, layout: Layout): Files {
  const symbols = symbolsOf(plan);
  const own = Object.keys(plan.definitions).filter((name) => isCustom(name, plan));
  return new Map([
    ...within('models', emitModules(own, plan, symbols)),
    ...emitKinds(plan, symbols, { scope, layout, kubernetes: undefined }),
  ]);
}
