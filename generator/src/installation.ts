import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A path in the perkind package. This file and its bundle both lie two folders below the root. */
export const installedPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const readInstalled = (path: string): string => readFileSync(installedPath(path), 'utf8');

export const PERKIND_VERSION = (JSON.parse(readInstalled('package.json')) as { version: string }).version;
