import type { Target } from '../../index.ts';
import { safeLog } from '../shared/log.ts';
import type { Log } from './running-types.ts';

const MAX_REMEMBERED = 10_000;

/** Each controller has a `log` of its own. */
const logged = new WeakMap<Log, Set<string>>();

/** `object` is the first whose reconcile has met the warning. */
export function warnOnce(log: Log, message: string, object?: Target): void {
  const known = logged.get(log) ?? new Set();
  logged.set(log, known);
  if (known.has(message)) return;
  if (known.size >= MAX_REMEMBERED) known.delete(known.values().next().value ?? '');
  known.add(message);
  log({ level: 'warn', message, ...(object && { object }) });
}

export interface Logging {
  log: Log;
  /** Takes the server's warnings. Undefined leaves them to the connection. */
  onWarning: ((message: string) => void) | undefined;
}

/** Who gives no `log` may have given the connection an `onWarning`. */
export function loggingTo(given: Log | undefined, name?: string): Logging {
  const log = safeLog(given, name);
  return { log, onWarning: given && ((message) => warnOnce(log, message)) };
}
