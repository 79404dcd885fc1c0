import { selectKinds } from '../package-names.ts';
import { planPackages } from '../plan.ts';
import { loadSources, type SourceOptions } from '../sources/load.ts';
import { comparePackages, type SpecChange } from './compare.ts';

/** What regenerating from the newer source would change. A group that either cannot describe is left out. */
export async function diffSpecs(
  older: SourceOptions,
  newer: SourceOptions,
  include: string[] | undefined,
  warn: (text: string) => void,
): Promise<SpecChange[]> {
  const sources = [await loadSources(older, warn), await loadSources(newer, warn)];
  // A pattern has to match on one side only, as its kind may have come or gone.
  if (include?.length)
    selectKinds(
      sources.flatMap(({ kinds }) => kinds),
      include,
      false,
    );
  const [before = [], after = []] = sources.map((source) =>
    planPackages(source, { include, mayMiss: true }).packages.filter(
      ({ versions: [{ group }] }) => !sources.some(({ unreadable }) => unreadable.has(group)),
    ),
  );
  return comparePackages(before, after);
}
