import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ManifestError, ValidationError } from '@perkind/core';
import { asText, dig, isObject, sameJson, stringifyJson, type JsonObject } from '@perkind/core/json';
import { scanObjects, sourceLocation } from '@perkind/core/manifest';
import { catalogFromCrd, isCrd, type Catalog, type Definitions } from '@perkind/core/spec';
import { sha256 } from '../cache.ts';
import { isModule } from '../modules/is-module.ts';
import { readModuleCrds } from '../modules/read-crds.ts';

/** What tells one CRD from another. */
export interface CrdIdentity {
  /** `backups.shop.example`. */
  name: string;
  /** `Backup.shop.example`. */
  groupKind: string;
  digest: string;
}

/** A CRD that was found. It is not held in memory, as a provider has hundreds. */
export interface FoundCrd extends CrdIdentity {
  read(): Promise<JsonObject>;
}

/** A file, a folder, a module, `-` for standard input, or a CRD itself. */
export type CrdSource = string | JsonObject;

/** A larger file is for the reader of manifests to refuse. */
const LARGEST_CACHED_FILE = 128 * 2 ** 20;

const crdLocation = (crd: JsonObject) => sourceLocation(crd) ?? 'CRD';

const texts = new WeakMap<JsonObject, string>();

/** All of a CRD that its package depends on. */
export function crdText(crd: JsonObject): string {
  const text = texts.get(crd) ?? stringifyJson({ apiVersion: crd.apiVersion, spec: crd.spec });
  texts.set(crd, text);
  return text;
}

function identify(crd: JsonObject): CrdIdentity {
  const inGroup = (name: string) => `${asText(dig(crd, 'spec', 'names', name))}.${asText(dig(crd, 'spec', 'group'))}`;
  return { name: inGroup('plural'), groupKind: inGroup('kind'), digest: sha256(crdText(crd)) };
}

const toFoundCrd = (crd: JsonObject): FoundCrd => ({ ...identify(crd), read: () => Promise.resolve(crd) });

const statOf = (path: string) => (path === '-' ? undefined : statSync(path, { throwIfNoEntry: false }));

/** The files in the order in which manifests are read. */
function filesAt(path: string): string[] {
  if (!statOf(path)?.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      if (entry.isDirectory()) return filesAt(join(path, entry.name));
      return /\.(ya?ml|json)$/.test(entry.name) ? [join(path, entry.name)] : [];
    });
}

/** Undefined for what can be read only once, such as a pipe. */
function digestOfFile(file: string): string | undefined {
  const stats = statOf(file);
  return stats?.isFile() && stats.size <= LARGEST_CACHED_FILE ? sha256(readFileSync(file)) : undefined;
}

const parseCrds = async (file: string) => (await Array.fromAsync(scanObjects(file))).filter(isCrd);

/** The CRDs of files, by a digest of their bytes. */
export interface KnownFiles {
  get(digest: string): CrdIdentity[] | undefined;
  set(digest: string, crds: CrdIdentity[]): void;
}

/** Finds the CRDs in files, folders (at any depth), modules or standard input. A file that is known is parsed only if it must be. */
export async function* findCrds(sources: CrdSource[], known?: KnownFiles): AsyncGenerator<FoundCrd> {
  let latest: { file: string; crds: JsonObject[] } | undefined;

  async function findIn(file: string): Promise<FoundCrd[]> {
    // A module's bytes say nothing of the files that it imports, so it is never known.
    if (isModule(file)) return (await readModuleCrds(file)).map(toFoundCrd);
    const digest = known && digestOfFile(file);
    if (!digest) return (await parseCrds(file)).map(toFoundCrd);
    async function parse(): Promise<JsonObject[]> {
      if (latest?.file === file) return latest.crds;
      const crds = await parseCrds(file);
      if (digestOfFile(file) !== digest)
        throw new ManifestError(file, undefined, 'changed while it was read; try again');
      latest = { file, crds };
      return crds;
    }
    const identities = known.get(digest) ?? (await parse()).map(identify);
    known.set(digest, identities);
    return identities.map((identity, index) => ({ ...identity, read: async () => (await parse())[index] ?? {} }));
  }

  for (const source of sources) {
    if (isObject(source)) {
      yield toFoundCrd(source);
      continue;
    }
    let count = 0;
    for (const file of filesAt(source)) {
      const found = await findIn(file);
      count += found.length;
      yield* found;
    }
    if (!count)
      throw new ManifestError(
        source === '-' ? 'standard input' : source,
        undefined,
        'holds no CustomResourceDefinition',
      );
  }
  latest = undefined;
}

/** Of those that share a name or a kind, which no cluster allows, the last counts. */
export async function withoutDuplicates(found: FoundCrd[], warn: (text: string) => void): Promise<FoundCrd[]> {
  let remaining = found;
  for (const key of ['name', 'groupKind'] as const) {
    const last = new Map<string, FoundCrd>();
    for (const crd of remaining) {
      const earlier = last.get(crd[key]);
      last.set(crd[key], crd);
      if (!earlier || earlier.digest === crd.digest) continue;
      const [was, is] = [await earlier.read(), await crd.read()];
      if (!sameJson(was.spec, is.spec))
        warn(`${crd[key]} is defined at ${crdLocation(was)} and differently at ${crdLocation(is)}; the last is used`);
    }
    remaining = [...last.values()];
  }
  return remaining;
}

/** The kinds of a CRD. Its faults are reported with its file and line. */
export function checkedCrdCatalog(crd: JsonObject, known: Definitions, warn: (text: string) => void): Catalog {
  try {
    const catalog = catalogFromCrd(crd, known);
    if (!catalog.kinds.length) warn(`${crdLocation(crd)}: ${identify(crd).name} serves no version, and is left out`);
    return catalog;
  } catch (error) {
    throw error instanceof ValidationError ? new ManifestError(crdLocation(crd), undefined, error.message) : error;
  }
}

/** The CRDs in files, folders, modules or standard input, all at once. Other documents are skipped. */
export async function readCrds(sources: CrdSource[], warn: (text: string) => void): Promise<JsonObject[]> {
  const found = await withoutDuplicates(await Array.fromAsync(findCrds(sources)), warn);
  return Promise.all(found.map((crd) => crd.read()));
}
