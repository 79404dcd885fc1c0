import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Update } from './folder.ts';
import { createStage, exclusively, removeAbandonedStages, removeStage } from './stage.ts';

/** One file's way from what it was to what it will be. Either is absent if there is no file. */
interface Swap {
  folder: string;
  path: string;
  backup: string | undefined;
  staged: string | undefined;
}

function removeEmptyParents(folder: string, path: string): void {
  for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent)) {
    const full = join(folder, parent);
    if (existsSync(full) && !readdirSync(full).length) rmdirSync(full);
  }
}

/** One rename, so that a file that is replaced is never missing. */
function put({ folder, path }: Swap, source: string | undefined): void {
  const target = join(folder, path);
  if (source) {
    mkdirSync(dirname(target), { recursive: true });
    renameSync(source, target);
  } else {
    rmSync(target, { force: true });
    removeEmptyParents(folder, path);
  }
}

function prepare({ folder, interimRecord, remove, write }: Update, stage: string): Swap[] {
  const steps = [...(interimRecord ? [interimRecord] : []), ...remove.map((path) => [path] as const), ...write];
  return steps.map(([path, text], index) => {
    const backup = existsSync(join(folder, path)) ? join(stage, `old-${index}`) : undefined;
    if (backup) copyFileSync(join(folder, path), backup);
    if (text === undefined) return { folder, path, backup, staged: undefined };
    const staged = join(stage, `new-${index}`);
    writeFileSync(staged, text);
    return { folder, path, backup, staged };
  });
}

const changesSomething = ({ write, remove }: Update): boolean => write.size + remove.length > 0;

/** Carries out all updates or none: files are written aside first, then swapped in, and swapped back on a failure. */
export function commit(updates: Update[]): void {
  const stages: string[] = [];
  const done: Swap[] = [];
  // With a listener, Ctrl-C cannot end the process between two swaps.
  const carryOn = () => undefined;
  process.on('SIGINT', carryOn).on('SIGTERM', carryOn);
  try {
    const swaps = updates.filter(changesSomething).flatMap((update) => {
      const stage = createStage(update.folder);
      stages.push(stage);
      return prepare(update, stage);
    });
    for (const swap of swaps) {
      put(swap, swap.staged);
      done.push(swap);
    }
  } catch (error) {
    for (const swap of done.reverse()) put(swap, swap.backup);
    throw error;
  } finally {
    stages.forEach(removeStage);
    process.off('SIGINT', carryOn).off('SIGTERM', carryOn);
  }
}

/** Plans and commits, in turn with other runs. Output that is up to date is not written to. */
export async function carryOut(plan: () => Update[]): Promise<Update[]> {
  const planned = plan();
  const folders = planned.map(({ folder }) => folder);
  removeAbandonedStages(folders);
  if (!planned.some(changesSomething)) return planned;
  return exclusively(folders, () => {
    const updates = plan();
    commit(updates);
    return updates;
  });
}
