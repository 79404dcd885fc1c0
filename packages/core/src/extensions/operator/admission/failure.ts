import { inspect } from 'node:util';
import { HIDDEN } from '../../../util/secret-keys.ts';

const LONGEST_MESSAGE = 1000;

/** A handler broke a rule of ours. The message follows the handler's name, and quotes nothing. */
export class HandlerError extends Error {}

export interface Failure {
  /** What follows the handler's name in the refusal. */
  message: string;
  /** For the log. */
  error?: unknown;
}

function describeThrown(thrown: unknown): string {
  if (thrown instanceof Error) return `${thrown.name}: ${thrown.message}`;
  return typeof thrown === 'string' ? thrown : inspect(thrown, { breakLength: Infinity });
}

/** Only the error's type and place. Its message may hold part of a value, as that of `JSON.parse` does, which no search finds. */
function withoutMessage(thrown: unknown, hide: (text: string) => string): Error {
  const error = new Error(`${HIDDEN}, as it may quote the Secret`);
  const { name = 'Error', message = '', stack = '' } = thrown instanceof Error ? thrown : {};
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  error.name = hide(name);
  error.stack = [describeThrown(error), ...frames.map(hide)].join('\n');
  return error;
}

/** What to say of anything that a handler threw. `hide` is given for a Secret, and hides its values. */
export function describeFailure(thrown: unknown, hide: ((text: string) => string) | undefined): Failure {
  try {
    if (thrown instanceof HandlerError) return { message: thrown.message };
    const error = hide ? withoutMessage(thrown, hide) : thrown;
    const message = `failed with ${describeThrown(error).slice(0, LONGEST_MESSAGE)}`;
    return { message, error: error instanceof Error ? error : describeThrown(error).slice(0, LONGEST_MESSAGE) };
  } catch {
    return { message: 'failed with a value that cannot be shown' };
  }
}
