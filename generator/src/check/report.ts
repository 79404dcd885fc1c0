import { PerkindError } from '@perkind/core';

export interface Finding {
  source: 'code' | 'manifest' | 'application' | 'helm' | 'object' | 'crd' | 'request';
  /** Otherwise it is a warning: it goes on working for now. */
  breaking: boolean;
  /** A file and line, or a thing in the cluster. */
  place: string;
  message: string;
  remedy: string;
}

export interface Unchecked {
  what: string;
  reason: string;
}

/** What a check has found, and how much it has seen. */
export class CheckReport {
  readonly findings: Finding[] = [];
  readonly checked: string[] = [];
  readonly unchecked: Unchecked[] = [];

  add(finding: Finding): void {
    this.findings.push(finding);
  }

  /** Gives undefined if `work` cannot read what it needs. That is noted, and the other checks go on. */
  async attempt<Value>(what: string, work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PerkindError)) throw error;
      this.unchecked.push({ what, reason: error.message });
      return undefined;
    }
  }

  /** A part of the check, which counts as checked only if nothing within it was left out. */
  async part(what: string, work: () => Promise<void>): Promise<void> {
    const before = this.unchecked.length;
    await this.attempt(what, work);
    if (this.unchecked.length === before) this.checked.push(what);
  }
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
