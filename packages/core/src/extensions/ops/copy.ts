// What the two directions of a copy share.
import { ApiError, ConfigError, PerkindError, type Cluster } from '../../entry/client.ts';
import { saysProgramIsMissing } from '../../util/missing-program.ts';
import { describeTarget } from '../../util/text.ts';
import { run, type RunOptions } from './exec.ts';
import { toTarget, type Container } from './targets.ts';

const NOT_FOUND = 127;

export function checkPaths(call: string, paths: unknown[]): void {
  if (!paths.every((path) => typeof path === 'string' && path && !path.includes('\0')))
    throw new ConfigError(`${call} takes two paths, and neither may be empty`);
}

/** `needs` names the programs, for when the container lacks one. */
export async function runCopy(
  cluster: Cluster,
  place: Container,
  command: string[],
  options: RunOptions,
  needs: string,
) {
  const failure = (why: string, cause?: unknown) =>
    new PerkindError(`${describeTarget(toTarget(place.pod))}, container ${place.container}: ${why}`, { cause });
  const missing = `a copy needs ${needs} in the container, which lacks`;
  const [program = ''] = command;
  const { exitCode, stderr } = await run(cluster, place, command, { ...options, maxBuffer: 2 ** 20 }).catch(
    (error: unknown) => {
      const isMissing = error instanceof ApiError && saysProgramIsMissing(error.message, program);
      throw isMissing ? failure(`${missing} ${program}`, error) : error;
    },
  );
  const said = stderr.toString().trim().slice(0, 1000);
  if (exitCode && saysProgramIsMissing(said, program)) throw failure(`${missing} ${program}`);
  if (exitCode === NOT_FOUND) throw failure(`${missing} ${said || 'tar'}`);
  if (exitCode) throw failure(`the copy failed: ${said || `exit code ${exitCode}`}`);
}
