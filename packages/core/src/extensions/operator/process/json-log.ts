import type { Log, LogEntry } from '../../../controller.ts';
import { PerkindError } from '../../../index.ts';
import { errorMessage } from '../../../util/text.ts';

/** Our own errors explain themselves, and where they were thrown would not help. */
const stackOf = (error: unknown) =>
  error instanceof Error && !(error instanceof PerkindError) ? error.stack : undefined;

/** An error's other properties are left out, as those of an HTTP client's hold credentials. */
function toLine({ level, message, error, ...fields }: LogEntry): string {
  const head = { time: new Date().toISOString(), level, message };
  const failure = error === undefined ? {} : { error: errorMessage(error), stack: stackOf(error) };
  // The head comes first, and no field replaces it.
  return JSON.stringify({ ...head, ...fields, ...failure, ...head });
}

/** Writes each entry as a line of JSON. */
export const jsonLog: Log = (entry) => void process.stdout.write(`${toLine(entry)}\n`);
