import { parseDescriptor } from '../emit/descriptor.ts';
import { toKindPackage, type KindPackage } from '../plan.ts';
import type { GeneratedFolder } from './folder.ts';

/** The package and the version of a descriptor's module, in either layout. */
export const PACKAGE_DESCRIPTOR = /^(?!core\/)(?:kinds\/)?(?<name>[^/]+)\/[^/]+\/index\.js$/;

/** The packages of the last run, from the descriptors whose paths match. */
export function earlierPackages(folder: GeneratedFolder, descriptorPath: RegExp): KindPackage[] {
  const found = folder.paths.flatMap((path) => {
    const name = descriptorPath.exec(path)?.groups?.name;
    const kind = name === undefined ? undefined : parseDescriptor(folder.read(path) ?? '');
    return name && kind ? [{ name, kind }] : [];
  });
  return [...Map.groupBy(found, ({ name }) => name)].map(([name, entries]) =>
    toKindPackage(
      name,
      entries.map(({ kind }) => kind),
    ),
  );
}
