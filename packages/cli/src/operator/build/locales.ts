// Zod's translations of its messages are a sixth of a bundle, and `z` holds them all whether they are used or not.
import { resolve } from 'node:path';
import type { Metafile, Plugin } from 'esbuild';

const fs = process.getBuiltinModule('node:fs');

const IN_ZOD = /(^|\/)node_modules\/zod\//;
const INDEX = /[\\/]node_modules[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/;

/** Whether Zod's are among the inputs, and no other input so much as has the word. */
export function hasUnusedLocales({ inputs }: Metafile, root: string): boolean {
  const paths = Object.keys(inputs);
  const mentionsLocales = (path: string) => fs.existsSync(path) && fs.readFileSync(path).includes('locales');
  return (
    paths.some((path) => INDEX.test(resolve(root, path))) &&
    !paths.some((path) => !IN_ZOD.test(path) && mentionsLocales(resolve(root, path)))
  );
}

export const onlyEnglish: Plugin = {
  name: 'only-english',
  setup(bundler) {
    bundler.onLoad({ filter: INDEX }, () => ({ contents: "export { default as en } from './en.js';" }));
  },
};
