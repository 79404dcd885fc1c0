// A stage is a folder in which a run keeps its files before they are swapped in. Its name says whose it is.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ConfigError } from '@perkind/core';

const HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const STAGE = /^\.perkind-stage-(?:(?<host>[\da-f]{8})-(?<pid>\d+)-)?[a-zA-Z\d]{6}$/;

/** A run writes for seconds at most, and touches its stage all the while. */
const LONGEST_SILENCE = 30_000;
/** After this, a live process of that id is taken for another one. */
const LONGEST_PAUSE = 3_600_000;

export function createStage(folder: string): string {
  mkdirSync(folder, { recursive: true });
  return mkdtempSync(join(folder, `.perkind-stage-${HOST}-${process.pid}-`));
}

export const removeStage = (stage: string): void => rmSync(stage, { recursive: true, force: true });

const stagesIn = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    const owner = entry.isDirectory() ? STAGE.exec(entry.name)?.groups : undefined;
    return owner ? [{ path: join(folder, entry.name), host: owner.host, pid: Number(owner.pid) }] : [];
  });

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what killed runs have left. This process must have no stage at the time, as ids are used again. */
export function removeAbandonedStages(folders: string[]): void {
  for (const { path, host, pid } of folders.flatMap(stagesIn)) {
    const silence = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const isInUse =
      host === HOST
        ? pid !== process.pid && isRunning(pid) && silence < LONGEST_PAUSE
        : host !== undefined && silence < LONGEST_SILENCE;
    if (!isInUse) removeStage(path);
  }
}

/** Works once no other run has a stage in these folders. An empty stage keeps the others waiting meanwhile. */
export async function exclusively<Value>(folders: string[], work: () => Value): Promise<Value> {
  const deadline = Date.now() + 2 * LONGEST_SILENCE;
  for (;;) {
    removeAbandonedStages(folders);
    const claims: string[] = [];
    try {
      for (const folder of folders) claims.push(createStage(folder));
      const other = folders.flatMap(stagesIn).find(({ host, pid }) => host !== HOST || pid !== process.pid);
      if (!other) return work();
      if (Date.now() > deadline)
        throw new ConfigError(`Process ${other.pid} is generating here too; end it, or remove ${other.path}`);
    } finally {
      claims.forEach(removeStage);
    }
    // Two that claim at once both step back, for different times.
    await setTimeout(20 + Math.random() * 100);
  }
}
