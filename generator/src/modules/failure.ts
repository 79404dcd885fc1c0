import { spawnSync } from 'node:child_process';
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ManifestError, PerkindError } from '@perkind/core';

const fs = process.getBuiltinModule('node:fs');

interface Place {
  path: string;
  line: number;
}

/** A frame of a stack, or the line that Node puts above a syntax error. */
const PLACE = /^(?:\s+at (?:async )?(?:[^(\n]*? \()?)?((?:file:|\/|[A-Za-z]:\\).*?):(\d+)(?::\d+\)?)?$/gm;

const REMEDIES: Record<string, string> = {
  ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX:
    'Node only removes types, so write it in plain JavaScript; "erasableSyntaxOnly" in tsconfig.json finds such syntax',
  ERR_MODULE_NOT_FOUND: 'Import a file by its full name, as in "./web.ts"; "perkind init" installs the kind packages',
};

const toPath = (location: string) => (location.startsWith('file:') ? fileURLToPath(location) : location);

/** The innermost place that is in the user's own code. Core is known by its files, as it may be linked from anywhere. */
function findPlace(stack: string): Place | undefined {
  const places = Array.from(stack.matchAll(PLACE), ([, at = '', line]) => ({ path: toPath(at), line: Number(line) }));
  return places.find(
    ({ path }) => !/[\\/]node_modules[\\/]|[\\/]core[\\/]dist[\\/]/.test(path) && !path.startsWith(import.meta.dirname),
  );
}

/** V8 gives the place of a syntax error only to the handler that ends a process, so another process is asked. */
function findSyntaxError(urls: string[]): Place | undefined {
  const { stripTypeScriptTypes } = process.getBuiltinModule('node:module');
  // That function warns that it is experimental.
  process.removeAllListeners('warning');
  for (const path of urls.map(toPath).reverse()) {
    const source = fs.readFileSync(path, 'utf8');
    const input = path.endsWith('ts') ? stripTypeScriptTypes(source) : source;
    const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], { input, encoding: 'utf8' });
    const line = /^\[stdin\]:(\d+)$/m.exec(stderr)?.[1];
    if (line) return { path, line: Number(line) };
  }
  return undefined;
}

/** A parser quotes the text that it stumbles on, which may be a password with a quote missing. */
const withoutSource = (message: string) =>
  (message.split('\n')[0] ?? '')
    .replace(/^Unexpected token .* is not valid JSON$|^".*" is not valid JSON$/, 'not valid JSON')
    .replace(/(?<=^Unexpected identifier|, got) .*/, (quoted) => (/\w/.test(quoted) ? ' (hidden)' : quoted));

function explain(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : 'it threw something that is no Error';
  const message = error instanceof SyntaxError ? withoutSource(error.message) : error.message;
  const named = error instanceof PerkindError || error.name === 'Error' ? message : `${error.name}: ${message}`;
  const remedy = REMEDIES[(error as NodeJS.ErrnoException).code ?? ''];
  return remedy ? `${named}. ${remedy}` : named;
}

/** What a module threw, with its file and line, and with neither a stack nor the source around it. */
export function describeModuleFailure(error: unknown, file: string, loaded: string[]): ManifestError {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const place = findPlace(stack) ?? (error instanceof SyntaxError ? findSyntaxError(loaded) : undefined);
  const nearby = place && relative('.', place.path);
  const isOutside = nearby?.startsWith('..') || isAbsolute(nearby ?? '');
  return new ManifestError((isOutside ? place?.path : nearby) ?? file, place?.line, explain(error));
}
