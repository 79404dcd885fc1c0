import type { Log, LogEntry } from '../../../controller.ts';
import { PerkindError } from '../../../index.ts';
import { errorText } from '../../shared/error-text.ts';

/** Our own errors explain themselves, and where they were thrown would not help. */
const stackOf = (error: unknown) =>
  error instanceof Error && !(error instanceof PerkindError) ? error.stack : undefined;

/** As `fetch failed` shows, a message may say little without it. */
const causeOf = (error: unknown) =>
  error instanceof Error && error.cause !== undefined ? errorText(error.cause) : undefined;

/** JSON has no form for these. */
function toJsonValue(_key: string, value: unknown): unknown {
  if (value instanceof Error) return errorText(value);
  return typeof value === 'bigint' ? String(value) : value;
}

/** An error's other properties are left out, as those of an HTTP client's hold credentials. */
function toLine({ level, message, error, ...rest }: LogEntry): string {
  const failure = error === undefined ? {} : { error: errorText(error), cause: causeOf(error), stack: stackOf(error) };
  return JSON.stringify({ time: new Date().toISOString(), level, message, ...rest, ...failure }, toJsonValue);
}

/** Writes each entry as a line of JSON. */
export const jsonLog: Log = (entry) => void process.stdout.write(`${toLine(entry)}\n`);
