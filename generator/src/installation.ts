import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A path in the perkind package. This file and its bundle both lie two folders below the root. */
export const installedPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const readInstalled = (path: string): string => readFileSync(installedPath(path), 'utf8');

/** The files below a folder, by their paths within it. In Yarn's archives, a recursive listing loses the folders. */
export const listInstalled = (folder: string): string[] =>
  readdirSync(installedPath(folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? listInstalled(`${folder}/${entry.name}`).map((path) => `${entry.name}/${path}`) : entry.name,
  );

export const PERKIND_VERSION = (JSON.parse(readInstalled('package.json')) as { version: string }).version;
