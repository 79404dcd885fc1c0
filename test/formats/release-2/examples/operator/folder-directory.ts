import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Directory } from './web-apps.ts';

/** A directory with a file for each entry. */
export const folderDirectory = (folder: string): Directory => ({
  register: (id, address) => writeFile(join(folder, id), address),
  unregister: (id) => rm(join(folder, id), { force: true }),
});
