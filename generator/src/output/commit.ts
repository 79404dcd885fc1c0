import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Update } from './folder.ts';

function removeEmptyParents(folder: string, path: string): void {
  for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent)) {
    const full = join(folder, parent);
    if (existsSync(full) && !readdirSync(full).length) rmdirSync(full);
  }
}

/** Carries out all updates or none: files are written aside first, then swapped in, and swapped back on a failure. */
export function commit(updates: Update[]): void {
  const stages: string[] = [];
  const moves: [from: string, to: string][] = [];
  const done: typeof moves = [];
  // With a listener, Ctrl-C cannot end the process between two moves.
  const carryOn = () => undefined;
  process.on('SIGINT', carryOn).on('SIGTERM', carryOn);
  try {
    for (const { folder, write, remove } of updates.filter((update) => update.write.size + update.remove.length)) {
      mkdirSync(folder, { recursive: true });
      const stage = mkdtempSync(join(folder, '.perkind-stage-'));
      stages.push(stage);
      for (const [index, path] of [...remove, ...write.keys()].entries()) {
        const [target, staged] = [join(folder, path), join(stage, `new-${index}`)];
        if (existsSync(target)) moves.push([target, join(stage, `old-${index}`)]);
        const text = write.get(path);
        if (text === undefined) continue;
        writeFileSync(staged, text);
        moves.push([staged, target]);
      }
    }
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    throw error;
  } finally {
    for (const stage of stages) rmSync(stage, { recursive: true, force: true });
    process.off('SIGINT', carryOn).off('SIGTERM', carryOn);
  }
  for (const { folder, remove } of updates) for (const path of remove) removeEmptyParents(folder, path);
}
