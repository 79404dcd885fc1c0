// Written by perkind operator build, format 1. Do not edit.
const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
(function mapStackTraces(bundleUrl) {
  let cached;
  function readMap() {
    const text = process.getBuiltinModule("node:fs").readFileSync(new URL(`${bundleUrl}.map`), "utf8");
    const map = new (process.getBuiltinModule("node:module")).SourceMap(JSON.parse(text));
    cached = new WeakRef(map);
    return map;
  }
  function toOrigin(place, url, line, column) {
    if (url !== bundleUrl) return place;
    const origin = (cached?.deref() ?? readMap()).findOrigin(Number(line), Number(column));
    return "fileName" in origin ? `${origin.fileName}:${origin.lineNumber}` : place;
  }
  const format = Error.prepareStackTrace.bind(Error);
  Error.prepareStackTrace = (error, frames) => {
    const stack = String(format(error, frames));
    try {
      return stack.replaceAll(/(file:\/\/\S+):(\d+):(\d+)/g, toOrigin);
    } catch {
      return stack;
    }
  };
})(import.meta.url);
var t={name:"tiny",controllers:[],objects(){},start(){},run(){}};await t.run();
//# sourceMappingURL=operator.mjs.map
