import type { Target } from '../../../index.ts';
import { errorText } from '../../shared/error-text.ts';
import type { Log } from '../running-types.ts';

/** A failure that goes on is logged, and its Event renewed, after this many milliseconds. */
export const REMINDER_INTERVAL = 300_000;

interface Series {
  object: Target | undefined;
  text: string;
  count: number;
  logged: { count: number; at: number };
}

/** Logs each key's error once, and counts its repeats. */
export class FailureLog {
  readonly #log: Log;
  readonly #subject: string;
  readonly #series = new Map<string, Series>();

  /** `subject` is what fails, such as "the reconcile". */
  constructor(log: Log, subject: string) {
    this.#log = log;
    this.#subject = subject;
  }

  failed(key: string, object: Target | undefined, message: string, error: unknown): void {
    const text = error === undefined ? message : errorText(error);
    if (this.#series.get(key)?.text !== text) this.end(key);
    const series = this.#series.get(key) ?? { object, text, count: 0, logged: { count: 0, at: -Infinity } };
    this.#series.set(key, series);
    const count = ++series.count;
    if (performance.now() - series.logged.at < REMINDER_INTERVAL) return;
    series.logged = { count, at: performance.now() };
    const repeats = count > 1 && { message: `${message} (${count} times in a row)`, fields: { count } };
    this.#log({
      level: 'error',
      message,
      ...(object && { object }),
      ...(error !== undefined && { error }),
      ...repeats,
    });
  }

  /** Tells of the repeats that have not been logged. */
  end(key: string): void {
    const series = this.#series.get(key);
    this.#series.delete(key);
    if (!series || series.count === series.logged.count) return;
    const { object, count, text } = series;
    const message = `${this.#subject} had failed ${count} times in a row with: ${text}`;
    this.#log({ level: 'warn', message, ...(object && { object }), fields: { count } });
  }

  close(): void {
    for (const key of this.#series.keys()) this.end(key);
  }
}
