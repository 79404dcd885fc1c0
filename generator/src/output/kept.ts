// The packages of a group that could not be read stay as they are.
import { formatGroupKind } from '@perkind/core/spec';
import { CASINGS, casingSubpath } from '../emit/models.ts';
import { customKindsIn, modelsModule } from '../emit/symbols.ts';
import { packageFolder, type Layout } from '../layout.ts';
import type { KindPackage } from '../plan.ts';
import type { Sources } from '../sources/load.ts';

/** The earlier packages of groups that could not be read, and that no other source has. */
export function keptPackages(earlier: KindPackage[], { unreadable, kinds }: Sources): KindPackage[] {
  const supplied = new Set(kinds.map(formatGroupKind));
  return earlier.filter(({ versions: [kind] }) => unreadable.has(kind.group) && !supplied.has(formatGroupKind(kind)));
}

export const definitionsIn = (packages: KindPackage[]): string[] =>
  packages.flatMap(({ versions }) => versions.flatMap((kind) => Object.keys(kind.schema.definitions)));

/** Whether a file belongs to one of these packages, or holds types that they use. */
export function isNeededBy(packages: KindPackage[], layout: Layout): (path: string) => boolean {
  const customKinds = customKindsIn(packages.flatMap(({ versions }) => versions));
  const models = new Set(
    definitionsIn(packages).flatMap((definition) =>
      CASINGS.map((casing) => `models/${casingSubpath(modelsModule(definition, customKinds), casing)}.d.ts`),
    ),
  );
  return (path) => models.has(path) || packages.some(({ name }) => path.startsWith(`${packageFolder(name, layout)}/`));
}
