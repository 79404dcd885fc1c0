import { KindNotServedError, NotFoundError } from '../../../index.ts';
import type { Log } from '../running-types.ts';
import { warnOnce, type Logging } from '../warnings.ts';

export interface User extends Logging {
  /** Whether it calls `refreshStale` before it reads. */
  refreshesStale: boolean;
  /** Of a kind that could be declared `optional`, whether it is. */
  need?: 'optional' | 'required';
}

/** A fault that goes on is logged again after this many milliseconds. */
const LOG_INTERVAL = 60_000;
const REMEDY = ' (install its CRD, or to do without it, give { kind, optional: true })';

export const isMissingKind = (error: unknown): error is KindNotServedError | NotFoundError =>
  error instanceof KindNotServedError || error instanceof NotFoundError;

/** Those who use one watch, and what their logs are told of it. */
export class Users {
  readonly all = new Set<User>();
  readonly #kind: string;
  #logged = { at: -Infinity, what: '' };

  constructor(kind: string) {
    this.#kind = kind;
  }

  get someDoWithout(): boolean {
    return [...this.all].some(({ need }) => need === 'optional');
  }

  log: Log = (entry) => {
    for (const log of new Set([...this.all].map((user) => user.log))) log(entry);
  };

  warn(message: string): void {
    for (const { log, onWarning } of this.all) {
      if (onWarning) onWarning(message);
      else warnOnce(log, message);
    }
  }

  report(level: 'warn' | 'error', what: string, error: unknown): void {
    if (this.#isDue(what)) this.log({ level, message: `The watch of ${this.#kind} ${what}`, error });
  }

  /** To whom the kind is optional, its absence is no fault. */
  reportAbsence(error: unknown): void {
    const what = 'waits for its definition';
    const waiting = new Map(
      [...this.all].filter(({ need }) => need !== 'optional').map(({ log, need }) => [log, need]),
    );
    if (!waiting.size || !this.#isDue(what)) return;
    for (const [log, need] of waiting)
      log({ level: 'warn', message: `The watch of ${this.#kind} ${what}${need ? REMEDY : ''}`, error });
  }

  #isDue(what: string): boolean {
    if (what === this.#logged.what && performance.now() < this.#logged.at + LOG_INTERVAL) return false;
    this.#logged = { at: performance.now(), what };
    return true;
  }
}
