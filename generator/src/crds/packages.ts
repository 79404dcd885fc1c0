import type { CatalogKind } from '@perkind/core/spec';
import type { NamedKind } from '../emit/auto-import.ts';
import type { Files } from '../emit/source.ts';
import { PACKAGE_DESCRIPTOR, readPackages } from '../output/earlier.ts';
import type { KindPackage } from '../plan.ts';
import type { CrdPackage } from './build-all.ts';

/** What the CRDs of a run add to it. */
export class CrdPackages {
  /** Also those that are not included. */
  readonly kinds: CatalogKind[];
  readonly named: NamedKind[];
  readonly warnings: string[];
  /** The files that were built. */
  readonly files: Files;
  /** The checksums of the others, which the output has already. */
  readonly held: Map<string, string>;

  constructor(packages: CrdPackage[]) {
    this.kinds = packages.flatMap(({ kinds }) => kinds);
    this.named = packages.flatMap(({ packageName: name, kinds: [first] }) =>
      name && first ? [{ name, kind: first.kind }] : [],
    );
    this.warnings = packages.flatMap(({ warnings }) => warnings);
    this.files = new Map(packages.flatMap(({ files = [] }) => [...files]));
    this.held = new Map(packages.flatMap(({ files, checksums }) => (files ? [] : checksums)));
  }

  /** The descriptors of those that were built. */
  rebuilt(): KindPackage[] {
    return readPackages([...this.files.keys()], (path) => this.files.get(path), PACKAGE_DESCRIPTOR);
  }
}
