import { ConfigError, PerkindError, type ErrorId } from '../../../index.ts';

/** What both a condition and an Event take as a reason. */
const REASON = /^[A-Za-z]([\w,:]{0,126}\w)?$/;
/** A chain of causes may be a circle. */
const MAX_CAUSES = 10;

/**
 * A failure that no retry would mend. The reconcile runs again only when something changes.
 * @example throw new TerminalError('UnknownEngine', `spec.engine: there is no engine "${spec.engine}"`);
 */
export class TerminalError extends PerkindError {
  protected static override readonly perkindName: string = 'TerminalError';
  protected static override readonly defaultId: ErrorId = 'terminal';
  /** That of the Event and of the Ready condition. */
  readonly reason: string;

  constructor(reason: string, message: string, options: { cause?: unknown } = {}) {
    if (typeof reason !== 'string' || typeof message !== 'string')
      throw new ConfigError("TerminalError takes a reason and a message, as in ('InvalidSchedule', 'It never fires')");
    if (!REASON.test(reason))
      throw new ConfigError(
        'TerminalError: the reason must be one word in CamelCase of at most 128 characters, such as InvalidSchedule',
      );
    super(message, options);
    this.reason = reason;
  }
}

/** The error itself, or one of its causes. */
export function findTerminal(error: unknown, depth = 0): TerminalError | undefined {
  if (error instanceof TerminalError) return error;
  return error instanceof Error && depth < MAX_CAUSES ? findTerminal(error.cause, depth + 1) : undefined;
}
