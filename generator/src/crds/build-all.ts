import { stringifyJson } from '@perkind/core/json';
import { cachePath, ResultCache, sha256 } from '../cache.ts';
import type { Files } from '../emit/source.ts';
import { buildFingerprint } from '../installation.ts';
import { computeChecksum, type GeneratedFolder } from '../output/folder.ts';
import { checkedCrdCatalog, crdText, findCrds, withoutDuplicates, type FoundCrd } from '../sources/crd-files.ts';
import { buildCrd, type BuildSettings, type BuiltCrd, type CrdSummary } from './build-one.ts';
import { BuildThreads } from './threads.ts';

/** What the cache holds of a package. */
interface RememberedCrd extends CrdSummary {
  checksums: [path: string, checksum: string][];
}

/** Without `files`, the output has this package already. */
export type CrdPackage = RememberedCrd & { files?: Files };

interface BuildOptions {
  folder: GeneratedFolder;
  warn: (text: string) => void;
  onProgress: ((text: string) => void) | undefined;
}

/** A package for each CRD. One is built unless the cache says what its files would be, and the folder has just those. */
export async function buildCrds(
  paths: string[],
  settings: BuildSettings,
  options: BuildOptions,
): Promise<CrdPackage[]> {
  const { folder, warn, onProgress } = options;
  const cacheFolder = (name: string) => cachePath('generated', buildFingerprint(), name);
  const cache = new ResultCache<RememberedCrd>(cacheFolder(sha256(stringifyJson(settings))));
  // A run that reuses files may have to start again, and standard input can be read only once.
  const mayReuse = !paths.includes('-');
  const packages = new Map<FoundCrd, CrdPackage>();
  const found: FoundCrd[] = [];

  function remember(crd: FoundCrd, { files, ...summary }: BuiltCrd): CrdPackage {
    const checksums = Array.from(files, ([path, text]): [string, string] => [path, computeChecksum(text)]);
    cache.set(crd.digest, { ...summary, checksums });
    packages.set(crd, { ...summary, checksums, files });
    onProgress?.(`Writing package ${packages.size} of ${found.length}`);
    return { ...summary, checksums, files };
  }

  const threads = new BuildThreads(settings);
  try {
    for await (const crd of findCrds(paths, new ResultCache(cacheFolder('files')))) {
      found.push(crd);
      const known = mayReuse ? cache.get(crd.digest) : undefined;
      if (known?.checksums.every(([path, checksum]) => folder.holds(path, checksum))) packages.set(crd, known);
      else threads.add(crdText(await crd.read()), (built) => built && remember(crd, built));
    }
    await threads.finish();
  } finally {
    await threads.close();
  }

  const chosen: CrdPackage[] = [];
  for (const crd of await withoutDuplicates(found, warn)) {
    const built = packages.get(crd);
    // It has failed, or serves nothing. This says so, with its file and line.
    if (!built?.kinds.length) checkedCrdCatalog(await crd.read(), settings.metadata, warn);
    chosen.push(built ?? remember(crd, buildCrd(await crd.read(), settings)));
  }
  return chosen;
}
