// A record that is deleted by hand leaves the Secrets of its revisions behind, with the values of the user's Secrets.
import { ForbiddenError } from '../../util/errors.ts';
import type { AppContext } from './applyset.ts';
import { APP_LABEL, isPartName, partName } from './revisions.ts';
import { listSecretNames, readOwnSecret, REVISION_TYPE } from './secrets.ts';

/** After this many revisions in a row that are absent, no later one is looked for. */
const LONGEST_GAP = 100;

async function guessParts(app: AppContext, revision: number, signal: AbortSignal | undefined): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const name = partName(app, revision, names.length + 1);
    if (!(await readOwnSecret(app, name, REVISION_TYPE, signal))) return names;
    names.push(name);
  }
}

async function guessAllParts(app: AppContext, signal: AbortSignal | undefined): Promise<string[]> {
  const names: string[] = [];
  for (let first = 1; ; first += LONGEST_GAP) {
    const guessing = Array.from({ length: LONGEST_GAP }, (_, index) => guessParts(app, first + index, signal));
    const found = (await Promise.all(guessing)).flat();
    if (!found.length) return names;
    names.push(...found);
  }
}

/** The application's Secrets of revisions, whatever its record says. Without the right to list, it `mayGuess` names. */
export async function findOrphans(
  app: AppContext,
  { mayGuess }: { mayGuess: boolean },
  signal: AbortSignal | undefined,
) {
  try {
    const names = await listSecretNames(app, REVISION_TYPE, `${APP_LABEL}=${app.name}`, signal);
    return names.filter((name) => isPartName(app, name));
  } catch (error) {
    if (!(error instanceof ForbiddenError)) throw error;
    return mayGuess ? guessAllParts(app, signal) : [];
  }
}
