import type { CatalogKind } from '@perkind/core/spec';
import type { NamedKind } from '../emit/auto-import.ts';
import { PACKAGE_DESCRIPTOR, readPackages } from '../output/earlier.ts';
import type { PreparedFile } from '../output/folder.ts';
import type { KindPackage } from '../plan.ts';
import type { BuiltCrd } from './build-one.ts';

/** What the CRDs of a run add to it. */
export class CrdPackages {
  /** Also those that are not included. */
  readonly kinds: CatalogKind[];
  readonly named: NamedKind[];
  readonly warnings: string[];
  readonly files: Map<string, PreparedFile>;

  constructor(crds: BuiltCrd[]) {
    this.kinds = crds.flatMap(({ kinds }) => kinds);
    this.named = crds.flatMap(({ packageName: name, kinds: [first] }) =>
      name && first ? [{ name, kind: first.kind }] : [],
    );
    this.warnings = crds.flatMap(({ warnings }) => warnings);
    this.files = new Map(crds.flatMap(({ files }) => files));
  }

  /** Whether this file of the earlier output stays as it is, and so was not built. */
  reuses(path: string): boolean {
    return this.files.has(path) && !this.files.get(path)?.bytes;
  }

  /** The descriptors of those that were built. */
  rebuilt(): KindPackage[] {
    const paths = [...this.files.keys()].filter((path) => !this.reuses(path));
    return readPackages(paths, (path) => new TextDecoder().decode(this.files.get(path)?.bytes), PACKAGE_DESCRIPTOR);
  }
}
