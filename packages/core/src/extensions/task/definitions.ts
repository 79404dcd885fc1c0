import { parseManifests, readManifests } from '../../entry/client.ts';
import { ConfigError, ManifestError } from '../../util/errors.ts';
import { asText, type JsonObject } from '../../util/json.ts';
import { errorMessage } from '../../util/text.ts';
import { expandPath, type Options } from './parameters.ts';
import type { Definition } from './types.ts';

const INLINE = 'resource_definition';

const isUrl = (src: string): boolean => /^https?:\/\//i.test(src);

async function download(src: string): Promise<JsonObject[]> {
  // Its login or its query may be a credential.
  const name = src.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '');
  const url = URL.parse(src);
  if (!url) throw new ManifestError(name, undefined, 'is no URL');
  const login = url.username && Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  url.username = url.password = '';
  const request = {
    headers: login ? { Authorization: `Basic ${login}` } : undefined,
    signal: AbortSignal.timeout(60_000),
  };
  const response = await fetch(url, request).catch((error: Error) => {
    throw new ManifestError(name, undefined, `could not be fetched: ${errorMessage(error.cause ?? error)}`);
  });
  if (!response.ok) throw new ManifestError(name, undefined, `could not be fetched: HTTP ${response.status}`);
  return requireObjects(name, response.body ? await readManifests(response.body, { name, loose: true }) : []);
}

export function requireObjects(file: string, found: JsonObject[]): JsonObject[] {
  if (!found.length) throw new ManifestError(file, undefined, 'holds no objects');
  return found;
}

export async function readDefinitions(options: Options): Promise<JsonObject[]> {
  options.exclusive(INLINE, 'src');
  const src = options.text('src');
  if (src !== undefined)
    return isUrl(src) ? download(src) : requireObjects(src, await readManifests(expandPath(src), { loose: true }));
  if (!options.has(INLINE)) return [{}];
  return parseManifests(options.raw(INLINE) as Definition, { name: INLINE, loose: true });
}

/** What a task is about. `kind` and `api_version` fill in for a definition that lacks them. */
export async function readTaskDefinitions(
  options: Options,
  isTyped: boolean,
  warn: (text: string) => void,
): Promise<JsonObject[]> {
  const kind = options.text('kind');
  const apiVersion = options.text('api_version');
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
