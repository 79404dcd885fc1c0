import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as Zod from 'zod';
import { ConfigError } from '../../util/errors.ts';

let loaded: typeof Zod | undefined;

/** For a bundle, where there is no node_modules to look in. */
export function provideZod(zod: typeof Zod | undefined): void {
  loaded = zod;
}

/**
 * The user's own Zod, which need not be installed until this is called. It is the ES module that their `import` gives,
 * where `require('zod')` would load a second copy.
 */
export function loadZod(caller: string): typeof Zod {
  try {
    return (loaded ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('zod'))) as typeof Zod);
  } catch (cause) {
    throw new ConfigError(`${caller} needs Zod 4, which could not be loaded; install the package zod`, { cause });
  }
}
