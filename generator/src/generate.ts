import { join, resolve } from 'node:path';
import {
  COLLECTION_DESCRIPTOR,
  COLLECTION_FOLDER,
  generatedIn,
  LIBRARY_DESCRIPTOR,
  taskWarnings,
} from '@perkind/ansible';
import { ConfigError } from '@perkind/core';
import { formatGroupKind, OBJECT_META } from '@perkind/core/spec';
import { buildCharts, emitCharts } from './charts/packages.ts';
import type { ChartChange } from './charts/report.ts';
import type { ChartEntry } from './charts/sources/source.ts';
import { buildCrds } from './crds/build-all.ts';
import { metadataIn } from './crds/build-one.ts';
import { withModulesRun } from './crds/of-modules.ts';
import { CrdPackages } from './crds/packages.ts';
import { comparePackages, type SpecChange } from './diff/compare.ts';
import { emitAnsibleCollection, emitAnsibleLibrary } from './emit/ansible.ts';
import { emitPackages, toNamedKind } from './emit/packages.ts';
import type { Layout } from './layout.ts';
import { namingWarnings } from './notices.ts';
import { carryOut } from './output/commit.ts';
import { earlierPackages, PACKAGE_DESCRIPTOR, readPackages } from './output/earlier.ts';
import { GeneratedFolder, OvertakenError, type Update } from './output/folder.ts';
import { definitionsIn, isNeededBy, keptPackages } from './output/kept.ts';
import { planPackages, type KindPackage } from './plan.ts';
import { readCrds } from './sources/crd-files.ts';
import { loadSpecs, withCrds, withCustomKinds, type SourceOptions } from './sources/load.ts';

export interface GenerateOptions extends SourceOptions {
  charts?: (string | ChartEntry)[] | undefined;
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
  /** Those of kinds. */
  packages: number;
  charts: number;
  chartChanges: ChartChange[];
  /** The files that were, or with `check` would be, written or removed. */
  changedFiles: string[];
  /** Against the earlier output, if there was any. */
  changes: SpecChange[] | undefined;
  warnings: string[];
}

/** The folders that a run writes to. */
function openOutputs({ out, ansible, collection }: GenerateOptions) {
  if (!out && !ansible && !collection)
    throw new ConfigError('Say where to write, with --out DIR, --collection DIR or --ansible DIR');
  return {
    folder: out ? new GeneratedFolder(out, '.perkind.json') : undefined,
    library: ansible ? new GeneratedFolder(ansible, '.perkind/files.json') : undefined,
    collection: collection
      ? new GeneratedFolder(join(collection, COLLECTION_FOLDER), '.perkind/files.json')
      : undefined,
  };
}

/** All that a run reads. The CRDs of files come back as packages, unless an Ansible output needs all kinds in one plan. */
async function readInput(
  options: GenerateOptions & { scope: string; layout: Layout },
  outputs: ReturnType<typeof openOutputs>,
  warn: (text: string) => void,
) {
  const { scope, layout, include, strictTypes, onProgress } = options;
  const { folder, library, collection } = outputs;
  onProgress?.('Reading the spec');
  const specs = await loadSpecs(options, warn);
  const written = [options.out, options.ansible, options.collection].flatMap((path) => path || []);
  const charts = await buildCharts(options.charts ?? [], { folder, outputs: written, warn, onProgress });
  // The last counts, so a CRD that the user names wins over a chart's.
  const crd = await withModulesRun([...charts.crds, ...(options.crd ?? [])], specs, options);
  if (!folder || library || collection || !crd.length)
    return { sources: withCrds(specs, await readCrds(crd, warn), warn), crds: new CrdPackages([]), charts };
  const settings = { scope, layout, include, strictTypes, metadata: metadataIn(specs.definitions) };
  const crds = new CrdPackages(await buildCrds(crd, settings, { folder, warn, onProgress }));
  return { sources: withCustomKinds(specs, [{ kinds: crds.kinds, definitions: {} }]), crds, charts };
}

async function generateOnce(options: GenerateOptions): Promise<Generated> {
  const { ansible, include, scope = '@perkind', layout = 'flat', onProgress } = options;
  const outputs = openOutputs(options);
  const { folder, library, collection } = outputs;
  if (!/^@[a-z\d][a-z\d._-]*$/.test(scope))
    throw new ConfigError(`--scope ${scope} is no npm scope; it is "@" and a lower-case name, such as @acme`);

  const pins = [folder, library, collection].flatMap((output) => output?.pins ?? []);
  const warnings: string[] = [];
  const { sources, crds, charts } = await readInput({ ...options, scope, layout, pins }, outputs, (text) =>
    warnings.push(text),
  );
  const stalePaths = folder?.paths.filter((path) => !crds.reuses(path)) ?? [];
  const earlier = readPackages(stalePaths, (path) => folder?.read(path), PACKAGE_DESCRIPTOR);
  const earlierInLibrary = library ? earlierPackages(library, LIBRARY_DESCRIPTOR) : [];
  const earlierInCollection = collection ? earlierPackages(collection, COLLECTION_DESCRIPTOR) : [];
  const kept = keptPackages(earlier, sources);
  const plan = planPackages(sources, {
    include,
    mayMiss: sources.unreadable.size > 0,
    alsoNeeded: [...definitionsIn(kept), ...(crds.named.length ? [OBJECT_META] : [])],
    strictTypes: options.strictTypes,
    apart: new Set(crds.kinds.map(formatGroupKind)),
  });
  const { downloads } = sources;
  const withKept = (before: KindPackage[]) => [...plan.packages, ...keptPackages(before, sources)];

  onProgress?.('Writing types');
  const planners: (() => Update)[] = [];
  if (folder) {
    const others = [...kept.map(toNamedKind), ...crds.named];
    const origin = { scope, kubernetes: sources.version, layout };
    const files = emitPackages(plan, origin, layout, [
      ...others,
      ...charts.packages.map(({ name, identifier }) => ({ name, kind: identifier })),
    ]);
    const kindNames = [...plan.packages, ...others].map(({ name }) => name);
    const prepared = new Map([...crds.files, ...emitCharts(charts.packages, kindNames, origin)]);
    planners.push(() => folder.reopen().updateTo(files, { keep: isNeededBy(kept, layout), prepared, downloads }));
  }
  if (library && ansible) {
    // A library that was checked out elsewhere is not stale for that.
    const place = (options.check && generatedIn(library.read('k8s'))) || resolve(ansible);
    const files = emitAnsibleLibrary(withKept(earlierInLibrary), place);
    planners.push(() => library.reopen().updateTo(files, { downloads }));
  }
  if (collection) {
    const files = emitAnsibleCollection(withKept(earlierInCollection), plan.definitions);
    planners.push(() => collection.reopen().updateTo(files, { downloads }));
  }
  const planUpdates = () => planners.map((planner) => planner());
  const updates = options.check ? planUpdates() : await carryOut(planUpdates);

  const kinds = plan.packages.flatMap(({ versions }) => versions);
  const before = (folder && earlier) ?? (library ? earlierInLibrary : earlierInCollection);
  const hadOutput = before.length > 0 || Boolean(folder?.paths.length);
  return {
    packages: plan.packages.length + crds.named.length,
    charts: charts.packages.length,
    chartChanges: charts.changes,
    changedFiles: updates.flatMap((update) =>
      [...update.write.keys(), ...update.remove].map((path) => join(update.folder, path)),
    ),
    changes: hadOutput
      ? comparePackages(before, [...withKept(before), ...crds.rebuilt()], {
          ignoresEnums: pins.length + downloads.length > 0,
        })
      : undefined,
    warnings: [
      ...warnings,
      ...namingWarnings(kinds),
      ...crds.warnings,
      ...((library ?? collection) ? taskWarnings(kinds) : []),
      ...updates.flatMap((update) => update.warnings),
    ],
  };
}

export async function generate(options: GenerateOptions): Promise<Generated> {
  try {
    return await generateOnce(options);
  } catch (error) {
    if (error instanceof OvertakenError) return generate(options);
    throw error;
  }
}
