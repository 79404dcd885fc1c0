import type { SetEntry } from '@perkind/core';
import { stringifyJson } from '@perkind/core/json';
import { splitApiVersion } from '@perkind/core/spec';
import type { SetFlags, SetRun } from './sets.ts';
import { print, printError, printWarnings, type Span } from './terminal.ts';

/** `deployment.apps/web`, as kubectl names objects. */
export function resourceName({ apiVersion = '', kind, name = '' }: SetEntry): string {
  const { group } = splitApiVersion(apiVersion);
  return `${kind.toLowerCase()}${group && `.${group}`}/${name}`;
}

function actionLine(entry: SetEntry, isPrediction: boolean): Span[] {
  const changeColour = entry.changed ? 'green' : undefined;
  const action: Span = { text: entry.action, colour: entry.error ? 'red' : changeColour };
  return [`${resourceName(entry)} `, action, isPrediction ? ' (dry run)\n' : '\n'];
}

/** Prints a run as JSON, or as the given text. Objects are left out, as they may be Secrets. */
export function report({ results, errors, exitCode }: SetRun, flags: SetFlags, text: () => Span[]): void {
  printWarnings(results.flatMap(({ warnings }) => warnings));
  if (flags.output === 'json') {
    const entries = results.map(({ object, previous, error, ...entry }) => ({ ...entry, error: error?.message }));
    print(`${stringifyJson({ changed: results.some(({ changed }) => changed), results: entries }, 2)}\n`);
  } else print(text());
  errors.forEach(printError);
  process.exitCode = exitCode;
}

/** Prints a run as JSON, or as a line per object. */
export const reportActions = (run: SetRun, flags: SetFlags, isPrediction: boolean): void =>
  report(run, flags, () => run.results.flatMap((entry) => actionLine(entry, isPrediction)));
