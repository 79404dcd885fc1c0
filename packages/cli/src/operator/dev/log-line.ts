import { inspect } from 'node:util';
import { PerkindError } from '@perkind/core';
import { describeTarget } from '@perkind/core/manifest';
import type { LogEntry } from '@perkind/core/operator';
import { describeModuleFailure } from '@perkind/generator/modules/failure';
import { print, type Colour } from '../../terminal.ts';

const COLOURS: Record<LogEntry['level'], Colour> = { info: 'cyan', warn: 'yellow', error: 'red' };

/** A mistake in the operator's own code is given with its file and line. */
export const describeError = (error: unknown, file: string): string =>
  error instanceof PerkindError ? error.message : describeModuleFailure(error, file, []).message;

export function printLogLine({ level, message, name, object, error, fields: more = {} }: LogEntry, file: string): void {
  const parts = [name, object && describeTarget(object), message, error !== undefined && describeError(error, file)];
  const fields = Object.entries(more).map(([key, value]) => ` ${key}=${inspect(value, { breakLength: Infinity })}`);
  // Text from an object must not forge a line.
  const text = (parts.filter(Boolean).join(': ') + fields.join('')).replaceAll(/\s*\n\s*/g, ' ');
  print([`${new Date().toTimeString().slice(0, 8)} `, { text: level.padEnd(5), colour: COLOURS[level] }, ` ${text}\n`]);
}
