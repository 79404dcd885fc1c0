import { join, resolve } from 'node:path';
import {
  COLLECTION_DESCRIPTOR,
  COLLECTION_FOLDER,
  generatedIn,
  LIBRARY_DESCRIPTOR,
  taskWarnings,
} from '@perkind/ansible';
import { ConfigError } from '@perkind/core';
import { formatGroupKind } from '@perkind/core/spec';
import { comparePackages, type SpecChange } from './diff/compare.ts';
import { emitAnsibleCollection, emitAnsibleLibrary } from './emit/ansible.ts';
import { CASINGS, casingSubpath } from './emit/models.ts';
import { emitPackages } from './emit/packages.ts';
import { packageFolder, type Layout } from './layout.ts';
import { customKindsIn, modelsModule } from './emit/symbols.ts';
import { namingWarnings } from './notices.ts';
import { carryOut } from './output/commit.ts';
import { earlierPackages, PACKAGE_DESCRIPTOR } from './output/earlier.ts';
import { GeneratedFolder, type Update } from './output/folder.ts';
import { planPackages, type KindPackage } from './plan.ts';
import { loadSources, type SourceOptions, type Sources } from './sources/load.ts';

export interface GenerateOptions extends SourceOptions {
  out?: string | undefined;
  ansible?: string | undefined;
  collection?: string | undefined;
  include?: string[] | undefined;
  scope?: string | undefined;
  layout?: Layout | undefined;
  strictTypes?: boolean | undefined;
  /** Write nothing. */
  check?: boolean | undefined;
  onProgress?: (text: string) => void;
}

export interface Generated {
  packages: number;
  /** The files that were, or with `check` would be, written or removed. */
  changedFiles: string[];
  /** Against the earlier output, if there was any. */
  changes: SpecChange[] | undefined;
  warnings: string[];
}

/** The earlier packages of groups that could not be read, and that no other source has. */
function keptPackages(earlier: KindPackage[], { unreadable, kinds }: Sources): KindPackage[] {
  const supplied = new Set(kinds.map(formatGroupKind));
  return earlier.filter(({ versions: [kind] }) => unreadable.has(kind.group) && !supplied.has(formatGroupKind(kind)));
}

const definitionsIn = (packages: KindPackage[]) =>
  packages.flatMap(({ versions }) => versions.flatMap((kind) => Object.keys(kind.schema.definitions)));

/** Whether a file belongs to one of these packages, or holds types that they use. */
function isNeededBy(packages: KindPackage[], layout: Layout): (path: string) => boolean {
  const customKinds = customKindsIn(packages.flatMap(({ versions }) => versions));
  const models = new Set(
    definitionsIn(packages).flatMap((definition) =>
      CASINGS.map((casing) => `models/${casingSubpath(modelsModule(definition, customKinds), casing)}.d.ts`),
    ),
  );
  return (path) => models.has(path) || packages.some(({ name }) => path.startsWith(`${packageFolder(name, layout)}/`));
}

export async function generate(options: GenerateOptions): Promise<Generated> {
  const { out, ansible, include, scope = '@perkind', layout = 'flat', onProgress } = options;
  if (!out && !ansible && !options.collection)
    throw new ConfigError('Say where to write, with --out DIR, --collection DIR or --ansible DIR');
  if (!/^@[a-z\d][a-z\d._-]*$/.test(scope))
    throw new ConfigError(`--scope ${scope} is no npm scope; it is "@" and a lower-case name, such as @acme`);

  const folder = out ? new GeneratedFolder(out, '.perkind.json') : undefined;
  const library = ansible ? new GeneratedFolder(ansible, '.perkind/files.json') : undefined;
  const collection = options.collection
    ? new GeneratedFolder(join(options.collection, COLLECTION_FOLDER), '.perkind/files.json')
    : undefined;
  const earlier = folder ? earlierPackages(folder, PACKAGE_DESCRIPTOR) : [];
  const earlierInLibrary = library ? earlierPackages(library, LIBRARY_DESCRIPTOR) : [];
  const earlierInCollection = collection ? earlierPackages(collection, COLLECTION_DESCRIPTOR) : [];

  const warnings: string[] = [];
  onProgress?.('Reading the spec');
  const sources = await loadSources(options, (warning) => warnings.push(warning));
  const kept = keptPackages(earlier, sources);
  const plan = planPackages(sources, {
    include,
    mayMiss: sources.unreadable.size > 0,
    alsoNeeded: definitionsIn(kept),
    strictTypes: options.strictTypes,
  });

  const planners: (() => Update)[] = [];
  if (folder) {
    const files = emitPackages({ ...plan, kept }, { scope, kubernetes: sources.version }, layout, onProgress);
    planners.push(() => folder.reopen().updateTo(files, isNeededBy(kept, layout)));
  }
  if (library && ansible) {
    const packages = [...plan.packages, ...keptPackages(earlierInLibrary, sources)];
    // A library that was checked out elsewhere is not stale for that.
    const place = (options.check && generatedIn(library.read('k8s'))) || resolve(ansible);
    const files = emitAnsibleLibrary(packages, place);
    planners.push(() => library.reopen().updateTo(files));
  }
  if (collection) {
    const files = emitAnsibleCollection(
      [...plan.packages, ...keptPackages(earlierInCollection, sources)],
      plan.definitions,
    );
    planners.push(() => collection.reopen().updateTo(files));
  }
  const planUpdates = () => planners.map((planner) => planner());
  const updates = options.check ? planUpdates() : await carryOut(planUpdates);

  const kinds = plan.packages.flatMap(({ versions }) => versions);
  const before = (folder && earlier) ?? (library ? earlierInLibrary : earlierInCollection);
  return {
    packages: plan.packages.length,
    changedFiles: updates.flatMap((update) =>
      [...update.write.keys(), ...update.remove].map((path) => join(update.folder, path)),
    ),
    changes: before.length ? comparePackages(before, [...plan.packages, ...keptPackages(before, sources)]) : undefined,
    warnings: [
      ...warnings,
      ...namingWarnings(kinds),
      ...((library ?? collection) ? taskWarnings(kinds) : []),
      ...updates.flatMap((update) => update.warnings),
    ],
  };
}
