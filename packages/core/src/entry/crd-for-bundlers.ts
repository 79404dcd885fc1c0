// What a bundler gets for '@perkind/core/crd'. This is the only form of import that it follows to the user's own Zod, and
// also lets pass if there is none. Node gets crd.ts, since `require` cannot load a module that awaits.
import { field as withoutZod } from '../crd.ts';
import { provideZod } from '../extensions/crd/zod.ts';

provideZod(await import('zod').catch(() => undefined));

export * from '../crd.ts';
// Declared here, as a bundler skips a file that only passes names on.
export const field = withoutZod;
