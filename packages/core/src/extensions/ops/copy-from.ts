import { chmod, lstat, mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { ConfigError, PerkindError, type CallOptions, type Cluster } from '../../entry/client.ts';
import { checkOptions } from '../../util/check-options.ts';
import { dig } from '../../util/json.ts';
import { anySignal } from '../../util/time.ts';
import { checkPaths, runCopy } from './copy.ts';
import { findContainer, type Container } from './targets.ts';
import type { CopyResult, PodTarget, TypedTarget } from './types.ts';

const MAX_LINKS = 8;

const look = (path: string) => lstat(path).catch(() => undefined);

/** The renames that put a copy in place. They never follow a link, and never replace a folder. */
async function planMoves(from: string, to: string): Promise<[string, string][]> {
  const [source, there] = await Promise.all([lstat(from), look(to)]);
  if (!there || (!source.isDirectory() && !there.isDirectory())) return [[from, to]];
  if (source.isDirectory() !== there.isDirectory())
    throw new ConfigError(
      `${to} is ${there.isDirectory() ? 'a folder, and its copy is not' : 'no folder, and its copy is'}; nothing was written`,
    );
  const inner = await Promise.all((await readdir(from)).map((name) => planMoves(join(from, name), join(to, name))));
  return inner.flat();
}

async function downloadOnce(
  cluster: Cluster,
  place: Container,
  [folder, name]: [string, string],
  root: string,
  { signal }: CallOptions,
) {
  const { unpack } = await import('./unpack.ts');
  // As objects, so that the chunks are not copied to be joined.
  const archive = new PassThrough({ objectMode: true, highWaterMark: 32 }).on('error', () => undefined);
  const refused = new AbortController();
  const command = ['tar', '-cf', '-', '-C', folder, name];
  const sending = runCopy(
    cluster,
    place,
    command,
    { stdout: archive, signal: anySignal(signal, refused.signal) },
    'tar',
  ).then(
    () => void archive.end(),
    (error: Error) => archive.destroy(error) && error,
  );
  try {
    return await unpack(archive, name, root);
  } catch (error) {
    // A tar that fails sends an empty archive before it says why.
    if (dig(error, 'code') !== 'TAR_BAD_ARCHIVE') throw error;
    throw (await Promise.race([sending, setTimeout(5000, undefined, { ref: false })])) ?? error;
  } finally {
    refused.abort();
    await sending;
  }
}

/** A path that is itself a link is followed, as every file of a ConfigMap's volume is one. */
async function download(cluster: Cluster, place: Container, remotePath: string, root: string, options: CallOptions) {
  for (let path = remotePath, links = 0; links < MAX_LINKS; links++) {
    const hasName = !['', '.', '..'].includes(posix.basename(path));
    const [folder, name] = hasName ? [posix.dirname(path), `./${posix.basename(path)}`] : [path, '.'];
    const unpacked = await downloadOnce(cluster, place, [folder, name], root, options);
    const { rootLink } = unpacked;
    if (rootLink === undefined) return unpacked;
    await rm(root, { recursive: true, force: true });
    path = rootLink.startsWith('/') ? rootLink : `${folder}/${rootLink}`;
  }
  throw new PerkindError(`${remotePath} leads through more than ${MAX_LINKS} links`);
}

/**
 * Makes a file or folder of a container the local path, with its modes. A folder that is there keeps its other files.
 * @example await copyFrom(cluster, { kind: 'StatefulSet', name: 'db' }, '/backup/dump.sql', 'dump.sql');
 */
export async function copyFrom(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  remotePath: string,
  localPath: string,
  options: CallOptions = {},
): Promise<CopyResult> {
  checkOptions('copyFrom', options, { signal: true });
  checkPaths('copyFrom', [remotePath, localPath]);
  const place = await findContainer(cluster, target, options.signal);
  const to = await realpath(localPath).catch(() => resolve(localPath));
  const isMerge = (await look(to))?.isDirectory();
  // On the destination's file system, so that each file arrives whole or not at all.
  const parent = isMerge ? to : dirname(to);
  await mkdir(parent, { recursive: true });
  const stage = await mkdtemp(join(parent, '.perkind-'));
  try {
    const { warnings, folderModes } = await download(cluster, place, remotePath, join(stage, 'copy'), options);
    for (const [from, into] of await planMoves(join(stage, 'copy'), to)) await rename(from, into);
    if (isMerge) folderModes.delete('.');
    for (const [path, mode] of [...folderModes].reverse()) await chmod(join(to, path), mode);
    return { warnings };
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
