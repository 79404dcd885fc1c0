import { registerHooks } from 'node:module';
import { compileFunction } from 'node:vm';

const fs = process.getBuiltinModule('node:fs');

function isCommonJs(source: string): boolean {
  try {
    return Boolean(compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname']));
  } catch {
    return false;
  }
}

/**
 * Has Node load the project's own files that use `import` and `export` as ES modules. Left alone, it refuses them if
 * package.json says "commonjs", as `npm init` writes it, and warns if that says nothing. `loaded` fills with their URLs.
 */
export function loadAsEsModules(): { loaded: string[]; stop: () => void } {
  const loaded: string[] = [];
  const hooks = registerHooks({
    load(url, context, nextLoad) {
      const language = /^file:(?!.*\/node_modules\/)[^?#]*\.m?([jt]s)(?:[?#]|$)/.exec(url)?.[1];
      if (!language || ![...context.conditions].includes('import')) return nextLoad(url, context);
      const source = fs.readFileSync(new URL(url), 'utf8');
      if (/\.js(?:[?#]|$)/.test(url) && context.format !== 'module' && isCommonJs(source))
        return nextLoad(url, context);
      loaded.push(url);
      return { format: language === 'ts' ? 'module-typescript' : 'module', source, shortCircuit: true };
    },
  });
  return { loaded, stop: () => hooks.deregister() };
}
