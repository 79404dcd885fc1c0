import type { SourceMap, SourceMapPayload } from 'node:module';

/**
 * Runs in the bundle, as text, and so can use nothing around it. Node's --enable-source-maps costs megabytes from the
 * start. This reads the map when a stack is asked for, lets it go again, and needs no flag.
 */
function mapStackTraces(bundleUrl: string): void {
  let cached: WeakRef<SourceMap> | undefined;
  function readMap(): SourceMap {
    const text = process.getBuiltinModule('node:fs').readFileSync(new URL(`${bundleUrl}.map`), 'utf8');
    const map = new (process.getBuiltinModule('node:module').SourceMap)(JSON.parse(text) as SourceMapPayload);
    cached = new WeakRef(map);
    return map;
  }
  function toOrigin(place: string, url: string, line: string, column: string): string {
    if (url !== bundleUrl) return place;
    const origin = (cached?.deref() ?? readMap()).findOrigin(Number(line), Number(column));
    return 'fileName' in origin ? `${origin.fileName}:${origin.lineNumber}` : place;
  }

  const format = Error.prepareStackTrace.bind(Error);
  Error.prepareStackTrace = (error, frames) => {
    const stack = String(format(error, frames));
    try {
      return stack.replaceAll(/(file:\/\/\S+):(\d+):(\d+)/g, toOrigin);
    } catch {
      // The map was not shipped.
      return stack;
    }
  };
}

/** What a bundle does first. CommonJS packages need a `require` for Node's own modules. */
export const PRELUDE = [
  "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
  `(${mapStackTraces.toString()})(import.meta.url);`,
].join('\n');
