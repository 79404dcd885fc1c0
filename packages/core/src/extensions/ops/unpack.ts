// An archive from a pod is anybody's. It is unpacked into a new folder, and its links are made last, so none is written through.
import { createWriteStream } from 'node:fs';
import { chmod, link, mkdir, symlink } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { entries } from 'tar';
import { PerkindError } from '../../entry/client.ts';

const toSteps = (path: string) => path.split('/').filter((step) => step && step !== '.');

/** Going up after going down could follow another link, so a link may go up only at its start. */
function staysInside(target: string, depth: number): boolean {
  const steps = toSteps(target);
  const ups = steps.lastIndexOf('..') + 1;
  return !/^\/|[\\:]/.test(target) && ups < depth && steps.slice(0, ups).every((step) => step === '..');
}

const refusal = (why: string) => new PerkindError(`${why}; nothing was written`);

/** An entry's path below `name`, which is what was asked for. */
function locate(path: string, name: string): string[] {
  const steps = toSteps(path);
  const prefix = toSteps(name);
  const isInside = !path.startsWith('/') && prefix.every((step, index) => step === steps[index]);
  if (!isInside || steps.some((step) => step === '..' || step.includes(sep)))
    throw refusal(`The pod sent ${JSON.stringify(path)}, which is outside what was asked for`);
  if (path.includes('\uFFFD')) throw refusal(`The name ${JSON.stringify(path)} is not UTF-8`);
  return steps.slice(prefix.length);
}

export interface Unpacked {
  /** To be applied at the very end, as a folder may be one that cannot be written to. */
  folderModes: Map<string, number>;
  warnings: string[];
  /** Where the copied path leads, if it is itself a link. */
  rootLink?: string;
}

/** An archive ends with two empty blocks. Without them it may have been cut between two entries. */
async function* requireEnd(archive: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let tail = Buffer.of(1);
  for await (const chunk of archive) {
    tail = Buffer.concat([tail, chunk.subarray(-1024)]).subarray(-1024);
    yield chunk;
  }
  if (tail.some(Boolean)) throw refusal('The copy was cut off');
}

/** What the archive calls `name` becomes `root`. */
export async function unpack(archive: AsyncIterable<Buffer>, name: string, root: string): Promise<Unpacked> {
  const unpacked: Unpacked = { folderModes: new Map(), warnings: [] };
  const files = new Set<string>();
  const links = new Map<string, string>();
  const chunks = requireEnd(archive);
  // With no `return`, so that the reader leaves the rest for us.
  const input = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
  for await (const entry of entries(input, { strict: true })) {
    const steps = locate(entry.path, name);
    const path = join(root, ...steps);
    const mode = (entry.mode ?? 0o644) & 0o777;
    const target = entry.linkpath ?? '';
    const skip = (why: string) => unpacked.warnings.push(`${entry.path} is left out, as ${why}`);
    await mkdir(entry.type === 'Directory' ? path : dirname(path), { recursive: true });
    if (['File', 'OldFile', 'ContiguousFile'].includes(entry.type)) {
      await pipeline(entry.body, createWriteStream(path, { flags: 'wx', mode: 0o600, highWaterMark: 2 ** 20 }));
      await chmod(path, mode);
      files.add(path);
    } else if (entry.type === 'Link') {
      const file = join(root, ...locate(target, name));
      if (!files.has(file)) throw refusal('The pod sent a hard link to a file that it had not sent');
      await link(file, path);
    } else if (entry.type === 'Directory') unpacked.folderModes.set(join(...steps), mode);
    else if (entry.type !== 'SymbolicLink') skip('it is no file, folder or link');
    else if (!steps.length) unpacked.rootLink = target;
    else if (staysInside(target, steps.length)) links.set(path, target);
    else skip(`it is a link to ${target}, outside the copy`);
  }
  while (!(await chunks.next()).done);
  for (const [path, target] of links) await symlink(target, path);
  return unpacked;
}
