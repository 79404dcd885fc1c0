const fs = process.getBuiltinModule('node:fs');

/** Anything else, be it a folder named chart.js or a missing file, is left to the reader of manifests. */
export const isModule = (path: string): boolean =>
  /\.m?[jt]s$/.test(path) && fs.existsSync(path) && fs.statSync(path).isFile();
