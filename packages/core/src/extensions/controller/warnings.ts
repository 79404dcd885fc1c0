import type { ApiOptions, Target } from '../../index.ts';
import type { Log } from './running-types.ts';

const MAX_REMEMBERED = 10_000;

/** Each controller has a `log` of its own. */
const logged = new WeakMap<Log, Set<string>>();

/** Logs a warning once for each object, or once for all if it has come with no object, as that of a watch does. */
export function warnOnce(log: Log, message: string, object?: Target): void {
  const known = logged.get(log) ?? new Set();
  logged.set(log, known);
  const key = object ? `${object.namespace}/${object.name} ${message}` : message;
  if (known.has(message) || known.has(key)) return;
  if (known.size >= MAX_REMEMBERED) known.delete(known.values().next().value ?? '');
  known.add(key);
  log({ level: 'warn', message, ...(object && { object }) });
}

export const warningsTo = (log: Log): ApiOptions => ({ onWarning: (message) => warnOnce(log, message) });
