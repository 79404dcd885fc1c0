// A CRD's package depends on no other CRD. So each is built by itself, on any thread, and only when it has changed.
import type { JsonObject } from '@perkind/core/json';
import { catalogFromCrd, OBJECT_META, reachableFrom, type CatalogKind, type Definitions } from '@perkind/core/spec';
import { emitCustomPackages } from '../emit/packages.ts';
import type { Layout } from '../layout.ts';
import { namingWarnings } from '../notices.ts';
import { computeChecksum, type PreparedFile } from '../output/folder.ts';
import { planPackages } from '../plan.ts';

/** All that a package depends on, besides its CRD and perkind itself. */
export interface BuildSettings {
  scope: string;
  layout: Layout;
  include: string[] | undefined;
  strictTypes: boolean | undefined;
  /** The definitions of an object's metadata. */
  metadata: Definitions;
}

export interface BuiltCrd {
  /** Its served versions. */
  kinds: CatalogKind[];
  /** Undefined if no version is included. */
  packageName: string | undefined;
  warnings: string[];
  files: [path: string, file: PreparedFile][];
}

/** As bytes, the text of hundreds of packages is no burden to the garbage collector. */
function prepare(text: string): PreparedFile {
  const bytes = new TextEncoder().encode(text);
  return { bytes, checksum: computeChecksum(bytes) };
}

export const metadataIn = (definitions: Definitions): Definitions =>
  Object.fromEntries(reachableFrom(definitions, [OBJECT_META]).map((name) => [name, definitions[name] ?? {}]));

export function buildCrd(crd: JsonObject, { scope, layout, include, strictTypes, metadata }: BuildSettings): BuiltCrd {
  const catalog = catalogFromCrd(crd, metadata);
  const plan = planPackages(catalog, { include, mayMiss: true, strictTypes });
  return {
    kinds: catalog.kinds,
    packageName: plan.packages[0]?.name,
    warnings: namingWarnings(plan.packages.flatMap(({ versions }) => versions)),
    files: Array.from(emitCustomPackages(plan, scope, layout), ([path, text]) => [path, prepare(text)]),
  };
}
