import { parseDescriptor } from '../emit/descriptor.ts';
import { toKindPackage, type KindPackage } from '../plan.ts';
import type { GeneratedFolder } from './folder.ts';

/** The package and the version of a descriptor's module, in either layout. */
export const PACKAGE_DESCRIPTOR = /^(?!core\/)(?:kinds\/)?(?<name>[^/]+)\/[^/]+\/index\.js$/;

/** The packages of the last run, from the descriptors whose paths match. */
export const earlierPackages = (folder: GeneratedFolder, descriptorPath: RegExp): KindPackage[] =>
  readPackages(folder.paths, (path) => folder.read(path), descriptorPath);

export function readPackages(
  paths: string[],
  read: (path: string) => string | undefined,
  descriptorPath: RegExp,
): KindPackage[] {
  const found = paths.flatMap((path) => {
    const name = descriptorPath.exec(path)?.groups?.name;
    const kind = name === undefined ? undefined : parseDescriptor(read(path) ?? '');
    return name && kind ? [{ name, kind }] : [];
  });
  return [...Map.groupBy(found, ({ name }) => name)].map(([name, entries]) =>
    toKindPackage(
      name,
      entries.map(({ kind }) => kind),
    ),
  );
}
