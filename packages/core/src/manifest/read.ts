import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fs } from '../builtins.ts';
import { ManifestError } from '../errors.ts';
import { dig } from '../json.ts';
import type { KubernetesObject } from '../object.ts';
import { checkOptions, FLAG } from '../options.ts';
import { messageOf } from '../wording.ts';
import { decode, MAX_BYTES, parseDocuments, tooLarge } from './documents.ts';
import { objectsOf } from './objects.ts';
import type { Document } from './yaml.ts';

/** A file, a folder, `'-'` for standard input, or a stream. */
export type ManifestSource = string | URL | AsyncIterable<Uint8Array | string>;

export interface ReadOptions {
  /** Also read the folders within a folder. */
  recursive?: boolean;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'is a folder',
};

const unreadable = (file: string) => (error: unknown) => {
  if (error instanceof ManifestError) throw error;
  throw new ManifestError(file, undefined, CAUSES[String(dig(error, 'code'))] ?? messageOf(error));
};

async function readStream(stream: AsyncIterable<Uint8Array | string>, file: string): Promise<Document[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > MAX_BYTES) throw tooLarge(file);
    chunks.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  }
  return parseDocuments(decode(Buffer.concat(chunks), file), file);
}

export const readDocuments = (file: string): Promise<Document[]> =>
  readStream(fs.createReadStream(file), file).catch(unreadable(file));

/** A folder's manifests in kubectl's order. Links to folders are not followed. */
async function filesIn(folder: string, recursive: boolean): Promise<string[]> {
  const entries = await fs.promises.readdir(folder, { withFileTypes: true }).catch(unreadable(folder));
  const files: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(...(recursive ? await filesIn(path, recursive) : []));
    else if (/\.(ya?ml|json)$/.test(entry.name)) files.push(path);
  }
  return files;
}

/** The documents of each file that a source stands for. */
export async function* readSource(
  source: ManifestSource,
  recursive: boolean,
): AsyncGenerator<[file: string, Document[]], void, void> {
  if (source === '-') return yield ['standard input', await readStream(process.stdin, 'standard input')];
  if (typeof source !== 'string' && !(source instanceof URL))
    return yield ['stream', await readStream(source, 'stream')];
  const path = source instanceof URL ? fileURLToPath(source) : source;
  if (/^https?:\/\//.test(path))
    throw new ManifestError(path, undefined, 'URLs are not fetched; download it, or pipe it in with "-"');
  const isFolder = (await fs.promises.stat(path).catch(unreadable(path))).isDirectory();
  for (const file of isFolder ? await filesIn(path, recursive) : [path]) yield [file, await readDocuments(file)];
}

/** Reads YAML or JSON manifests as kubectl does. A source with no object in it is an error. */
export async function readManifests(
  sources: ManifestSource | readonly ManifestSource[],
  options: ReadOptions = {},
): Promise<KubernetesObject[]> {
  checkOptions('readManifests', options, { recursive: FLAG });
  const found: KubernetesObject[][] = [];
  for (const source of [sources].flat()) {
    const before = found.length;
    for await (const [file, documents] of readSource(source, options.recursive ?? false)) {
      if (documents.length) found.push(objectsOf(documents, file));
    }
    if (found.length > before) continue;
    const name =
      source === '-'
        ? 'standard input'
        : typeof source === 'string' || source instanceof URL
          ? String(source)
          : 'stream';
    throw new ManifestError(
      name,
      undefined,
      'holds no objects (of a folder, .yaml, .yml and .json files are read; inner folders only with -R or `recursive`)',
    );
  }
  return found.flat();
}
