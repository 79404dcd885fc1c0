/** Two streams share a log, so its times can be a little out of order. */
const OVERLAP = 1000;

/** A node writes its own zone, and may leave out the zeros at the end. In UTC and with nine decimals, times compare as text. */
function toComparable(time: string): string {
  const [decimals = '', fraction = ''] = /\.(\d+)/.exec(time) ?? [];
  const seconds = new Date(time.replace(decimals, '')).toISOString().slice(0, 19);
  return `${seconds}.${fraction.padEnd(9, '0')}Z`;
}

/** How far a container's log has been read. A log is asked for from a whole second, so the lines since then come again. */
export class LogCursor {
  /** How many lines of each recent time were given out, oldest first. */
  #given = new Map<string, number>();
  #repeats = new Map<string, number>();
  #first: string | undefined;
  #sinceTime: string | undefined;

  /** Begins another request. Undefined if no line has been read. */
  resume(): string | undefined {
    this.#repeats = new Map(this.#given);
    return this.#sinceTime;
  }

  get hasRead(): boolean {
    return this.#first !== undefined;
  }

  /** Whether a line with this time has not been given out before. */
  isNew(given: string, isResumed: boolean): boolean {
    const time = toComparable(given);
    const repeats = this.#repeats.get(time) ?? 0;
    if (repeats) this.#repeats.set(time, repeats - 1);
    // What is older than the first line was left out by `tailLines`.
    if (repeats || (isResumed && time < (this.#first ?? ''))) return false;
    this.#first ??= time;
    this.#given.set(time, (this.#given.get(time) ?? 0) + 1);
    const since = `${new Date(Date.parse(time) - OVERLAP).toISOString().slice(0, 19)}Z`;
    if (since > (this.#sinceTime ?? '')) {
      this.#sinceTime = since;
      this.#given = new Map([...this.#given].filter(([other]) => other >= since.slice(0, 19)));
    }
    return true;
  }
}
