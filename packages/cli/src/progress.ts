import type { SetEntry, Target } from '@perkind/core';
import { resourceName } from './resource-name.ts';

/** More than fit the terminal could not be erased again. */
const MOST_LINES = 8;

/** What a terminal shows during a run: a count, the objects that were finished last, and those that are awaited. */
export class SetProgress {
  readonly #doing: string;
  readonly #total: number;
  #done = 0;
  #finished: string[] = [];
  #awaited: Target[] = [];

  /** `total` is 0 where it is not known. */
  constructor(doing: string, total: number) {
    this.#doing = doing;
    this.#total = total;
  }

  finish(entry: SetEntry): string {
    this.#done++;
    this.#finished = [...this.#finished, `${resourceName(entry)} ${entry.action}`].slice(-MOST_LINES);
    return this.text;
  }

  await(awaited: Target[]): string {
    this.#awaited = awaited;
    return this.text;
  }

  get text(): string {
    const awaited = this.#awaited.slice(0, MOST_LINES).map((target) => `${resourceName(target)} waiting`);
    const count = this.#total ? ` ${Math.min(this.#done, this.#total)} of ${this.#total}` : '';
    const waits = awaited.length ? `, waiting for ${this.#awaited.length}` : '';
    return [this.#doing + count + waits, ...[...this.#finished, ...awaited].slice(-MOST_LINES)].join('\n  ');
  }
}
