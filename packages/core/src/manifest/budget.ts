import { ManifestError } from '../util/errors.ts';

const MIB = 2 ** 20;
export const MAX_BYTES = 128 * MIB;
/** Each value that an alias repeats counts 8, plus the length of its text. */
const MAX_ALIAS_GROWTH = 16 * MIB;
/** Leaves room in 1 GB for Node itself, and for garbage that it has yet to collect. */
const MAX_MEMORY = 480 * MIB;
/** Bounds the time of parsing mended documents again, by the sum of what those parses cost. */
const MAX_REPARSING = 1024 * MIB;

/** The bytes of memory that things take at worst, as measured. */
export const COST = { scalar: 64, collection: 192, object: 2048, exactParsing: 96 };

/** V8 keeps text at one byte a character if it can. */
export const bytesPerCharacter = (text: string): number => (/[\u0100-\uFFFF]/.test(text) ? 2 : 1);

/** For a key that is a small number, V8 makes room for all the numbers below it. */
export function indexCost(key: string): number {
  const index = key.length <= 4 && /^\d+$/.test(key) ? Number(key) : 0;
  return index < 5000 ? Math.min(index, 1024) * 12 : 0;
}

/** What one reading may still take. All its files share it, as their objects are held together. */
export class Budget {
  /** The file that is being read. */
  file = '';
  #bytes = MAX_BYTES;
  #aliasGrowth = MAX_ALIAS_GROWTH;
  #memory = MAX_MEMORY;
  #reparsing = MAX_REPARSING;

  spendInput(bytes: number): void {
    if ((this.#bytes -= bytes) < 0)
      this.#refuse(`the input is larger than the limit of ${MAX_BYTES / MIB} MiB; read it in parts`);
  }

  spendOnAlias(growth: number, line: () => number): void {
    if ((this.#aliasGrowth -= growth) < 0)
      this.#refuse(`aliases expand past the limit of ${MAX_ALIAS_GROWTH / MIB} MiB`, line());
  }

  spend(memory: number): void {
    if ((this.#memory -= memory) < 0)
      this.#refuse('the input has too many values, lines or objects for the limit of 1 GB of memory; read it in parts');
  }

  /** Spends memory that is free again once the work is done. */
  borrow<Value>(memory: number, work: () => Value): Value {
    try {
      this.spend(memory);
      return work();
    } finally {
      this.#memory += memory;
    }
  }

  allowsReparsing(cost: number): boolean {
    return (this.#reparsing -= cost) >= 0;
  }

  #refuse(cause: string, line?: number): never {
    throw new ManifestError(this.file, line, cause);
  }
}
