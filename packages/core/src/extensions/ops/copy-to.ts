import { randomUUID } from 'node:crypto';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, relative } from 'node:path';
import { Writable } from 'node:stream';
import { ConfigError, type Cluster } from '../../entry/client.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { errorMessage } from '../../util/text.ts';
import { checkPaths, runCopy } from './copy.ts';
import type { RunOptions } from './exec.ts';
import { checkWriteTarget, findContainer } from './targets.ts';
import type { CopyResult, CopyToOptions, PodTarget, TypedTarget } from './types.ts';

// The paths are only ever arguments. Nothing reaches the destination before the archive's last entry has arrived.
// A runtime can hang, or lose the exit code, when input is left unread. So the script asks for it, and reads it to its end.
// Where the protocol cannot end the input, its first line gives the archive's size; elsewhere that line is empty.
const RECEIVE = `to=$1 parent=$2 name=$3 last=$4 type=$5 modes=$6
read -r size || exit
command -v tar >/dev/null || { echo tar >&2; exit 127; }
[ -z "$size" ] || command -v head >/dev/null || { echo head >&2; exit 127; }
if [ -d "$to" ]; then
  [ "$type" = folder ] || { echo "$to is a folder; name the file itself" >&2; exit 1; }
  parent=$to
elif [ -e "$to" ] && [ "$type" = folder ]; then echo "$to is a file, and the source a folder" >&2; exit 1
fi
stage=$parent/$last
mkdir -p "$parent" && mkdir "$stage" || exit
trap 'chmod -R u+rwX "$stage"; rm -rf "$stage"' EXIT
trap 'exit 1' HUP PIPE TERM
[ "$modes" != -p ] || umask 0
echo send
unpack() {
  tar -xo "$modes" -f - -C "$stage" && [ -e "$stage/$last" ] || { echo stop; cat >/dev/null; return 1; }
}
if [ -z "$size" ]; then unpack; else head -c "$size" | { unpack && cat >/dev/null; }; fi || exit
[ -d "$to" ] || { mv -f "$stage/$name" "$to"; exit; }
for entry in "$stage/$name"/* "$stage/$name"/.[!.]* "$stage/$name"/..?*; do
  if [ -e "$entry" ] || [ -L "$entry" ]; then cp -PRpf "$entry" "$to/" || exit; fi
done`;

async function listSource(given: string) {
  const root = await realpath(given);
  const isFolder = (await stat(root)).isDirectory();
  const entries = isFolder ? await readdir(root, { recursive: true, withFileTypes: true }) : [];
  const { copied = [], special = [] } = Object.groupBy(entries, (entry) =>
    entry.isFile() || entry.isDirectory() || entry.isSymbolicLink() ? 'copied' : 'special',
  );
  const toPath = ({ parentPath, name }: (typeof entries)[number]) => join(parentPath, name);
  return { root, isFolder, paths: [root, ...copied.map(toPath)], special: special.map(toPath) };
}

async function* archive(root: string, paths: string[], last: string): AsyncGenerator<Uint8Array> {
  const { create, WriteEntry } = await import('tar');
  const cwd = dirname(root);
  // A name that begins with "@" would be read as another archive.
  const entries = [...paths.map((path) => `./${relative(cwd, path)}`), new WriteEntry({ path: last, mode: 0o600 }, '')];
  yield* create({ cwd, noDirRecurse: true, strict: true, maxReadSize: 2 ** 19, jobs: 1 }, entries);
}

async function measure(chunks: AsyncIterable<Uint8Array>): Promise<number> {
  let size = 0;
  for await (const { length } of chunks) size += length;
  return size;
}

/** Cuts or pads. An archive that has grown since it was measured loses its last entry, and so is not put in place. */
async function* toSize(chunks: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
  let left = size;
  for await (const chunk of chunks) {
    yield chunk.subarray(0, left);
    left -= chunk.length;
    if (left <= 0) return;
  }
  for (const zeros = new Uint8Array(2 ** 19); left > 0; left -= zeros.length) yield zeros.subarray(0, left);
}

/** The streams for the script: the archive flows from its "send" to its "stop". */
function whileAskedFor(pack: () => AsyncIterable<Uint8Array>): Pick<RunOptions, 'stdin' | 'stdout'> {
  const asked = Promise.withResolvers<void>();
  let said = '';
  async function* untilStopped() {
    for await (const chunk of pack()) {
      if (said.includes('stop')) return;
      yield chunk;
    }
  }
  async function* stdin(hasEnd: boolean) {
    const size = hasEnd ? undefined : await measure(pack());
    yield `${size ?? ''}\n`;
    await asked.promise;
    yield* size === undefined ? untilStopped() : toSize(untilStopped(), size);
  }
  const stdout = new Writable({
    write(bytes: Buffer, _, done) {
      said = said.slice(-100) + bytes.toString();
      asked.resolve();
      done();
    },
  });
  return { stdin, stdout };
}

/**
 * Makes a local file or folder the path in a container, with its modes. A folder that is there keeps its other files.
 * @example await copyTo(cluster, { name: 'web-0' }, 'site', '/srv/site');
 */
export async function copyTo(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  localPath: string,
  remotePath: string,
  options: CopyToOptions = {},
): Promise<CopyResult> {
  checkOptions('copyTo', options, { signal: true, preserve: FLAG });
  checkWriteTarget(target);
  checkPaths('copyTo', [localPath, remotePath]);
  const { preserve = true, signal } = options;
  const { root, isFolder, paths, special } = await listSource(localPath).catch((cause: unknown) => {
    throw new ConfigError(`copyTo cannot read ${localPath}: ${errorMessage(cause)}`, { cause });
  });
  // So that no path is taken for a flag.
  const to = (remotePath.startsWith('/') ? remotePath : `./${remotePath}`).replace(/(?<=.)\/+$/, '');
  if (!isFolder && remotePath.endsWith('/'))
    throw new ConfigError(`copyTo: ${remotePath} is a folder's path; name the file itself`);
  const last = `.perkind-${randomUUID()}`;
  const command = [
    'sh',
    '-c',
    RECEIVE,
    'sh',
    to,
    posix.dirname(to),
    basename(root),
    last,
    isFolder ? 'folder' : 'file',
    preserve ? '-p' : '--no-same-permissions',
  ];
  const place = await findContainer(cluster, target, signal);
  await runCopy(cluster, place, command, { signal, ...whileAskedFor(() => archive(root, paths, last)) }, 'sh and tar');
  return { warnings: special.map((path) => `${path} is left out, as it is no file, folder or link`) };
}
