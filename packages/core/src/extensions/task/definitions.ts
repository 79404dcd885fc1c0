import { parseLooseObjects, readLooseObjects } from '../../client/for-extensions.ts';
import { ConfigError, ManifestError } from '../../util/errors.ts';
import { asText, type JsonObject } from '../../util/json.ts';
import { expandHome } from './connection.ts';
import type { Options } from './parameters.ts';

const INLINE = 'resource_definition';

async function readDefinitions(options: Options): Promise<JsonObject[]> {
  options.exclusive(INLINE, 'src');
  const src = options.text('src');
  if (src === undefined) return options.has(INLINE) ? parseLooseObjects([options.raw(INLINE)].flat(), INLINE) : [{}];
  const found = await readLooseObjects(expandHome(src));
  if (!found.length) throw new ManifestError(src, undefined, 'holds no objects');
  return found;
}

/** What a task is about. `kind` and `api_version` fill in for a definition that lacks them. */
export async function readTaskDefinitions(
  options: Options,
  isTyped: boolean,
  warn: (text: string) => void,
): Promise<JsonObject[]> {
  const [kind, apiVersion] = [options.text('kind'), options.text('api_version')];
  return (await readDefinitions(options)).map((definition) => {
    const own = { kind: asText(definition.kind), apiVersion: asText(definition.apiVersion ?? definition.api_version) };
    if (kind && own.kind && kind.toLowerCase() !== own.kind.toLowerCase())
      warn(`The parameter kind says ${kind} and the definition ${own.kind}; the definition is followed`);
    if (apiVersion && own.apiVersion && apiVersion.split('/').at(-1) !== own.apiVersion.split('/').at(-1))
      warn(
        `The parameter api_version says ${apiVersion} and the definition ${own.apiVersion}; the definition is followed`,
      );
    if (!isTyped && !kind && !own.kind)
      throw new ConfigError('Say which kind, with the parameter kind or in the definition');
    const missing = { ...(kind && !own.kind && { kind }), ...(apiVersion && !own.apiVersion && { apiVersion }) };
    return Object.keys(missing).length ? { ...definition, ...missing } : definition;
  });
}
