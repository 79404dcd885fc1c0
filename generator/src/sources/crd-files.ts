import { ManifestError, ValidationError } from '@perkind/core';
import { asText, dig, sameJson, type JsonObject } from '@perkind/core/json';
import { scanObjects, sourceLocation } from '@perkind/core/manifest';
import { catalogFromCrd, isCrd, type Catalog, type Definitions } from '@perkind/core/spec';

const crdLocation = (crd: JsonObject) => sourceLocation(crd) ?? 'CRD';

/** A catalog per CRD in files, folders (at any depth) or standard input. Other documents are skipped. */
export async function readCrds(paths: string[], known: Definitions, warn: (text: string) => void): Promise<Catalog[]> {
  const crds = new Map<string, JsonObject>();
  for (const path of paths) {
    let count = 0;
    for await (const crd of scanObjects(path)) {
      if (!isCrd(crd)) continue;
      const name = `${asText(dig(crd, 'spec', 'names', 'plural'))}.${asText(dig(crd, 'spec', 'group'))}`;
      const earlier = crds.get(name);
      if (earlier && !sameJson(earlier.spec, crd.spec))
        warn(`${name} is defined at ${crdLocation(earlier)} and differently at ${crdLocation(crd)}; the last is used`);
      crds.set(name, crd);
      count++;
    }
    if (!count)
      throw new ManifestError(path === '-' ? 'standard input' : path, undefined, 'holds no CustomResourceDefinition');
  }
  return [...crds].map(([name, crd]) => {
    try {
      const catalog = catalogFromCrd(crd, known);
      if (!catalog.kinds.length) warn(`${crdLocation(crd)}: ${name} serves no version, and is left out`);
      return catalog;
    } catch (error) {
      throw error instanceof ValidationError ? new ManifestError(crdLocation(crd), undefined, error.message) : error;
    }
  });
}
