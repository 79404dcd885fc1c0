import { describeTarget, errorMessage, type Target } from '../../util/text.ts';

export interface LogEntry {
  level: 'info' | 'warn' | 'error';
  message: string;
  /** The name of the controller, or of the Lease. */
  name?: string;
  object?: Target;
  error?: unknown;
  /** What `context.log` was given, or the `count` of a repeated error. */
  fields?: Record<string, unknown>;
}

/** @example { log: ({ level, message, ...fields }) => pino[level](fields, message) } */
export type Log = (entry: LogEntry) => void;

function toStandardError({ level, message, name, object, error, fields }: LogEntry): void {
  if (level === 'info') return;
  const parts = [name, object && describeTarget(object), message, error !== undefined && errorMessage(error)];
  if (fields) parts.push(process.getBuiltinModule('node:util').inspect(fields, { breakLength: Infinity }));
  // Text from a server or an object must neither drive a terminal nor forge a line.
  console.error(`${level}: ${parts.filter(Boolean).join(': ')}`.replaceAll(/\p{Cc}+/gu, ' '));
}

/** A hook that fails must not end the process. */
export function safeLog(hook: Log = toStandardError, name?: string): Log {
  return (entry) => {
    const named = name === undefined ? entry : { name, ...entry };
    new Promise((resolve) => resolve(hook(named))).catch(() => toStandardError(named)).catch(() => undefined);
  };
}
