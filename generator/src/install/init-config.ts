import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ConfigError } from '@perkind/core';
import { mapPaths, OPTION_NAMES, readConfig, resolvePaths, type Config } from '../config.ts';
import { bundledVersions } from '../sources/snapshot.ts';
import { updateJsonFile } from './json-file.ts';

/** The options that `init` generates with, and how to store those that the file does not have yet. */
export async function planConfig(file: string, flags: Config): Promise<{ config: Config; save: () => boolean }> {
  if (flags.crd?.includes('-'))
    throw new ConfigError('--crd - cannot be kept in a config file; save the CRDs to a file, and name that');
  const stored = existsSync(file) ? await readConfig(file) : undefined;
  const given = resolvePaths(flags, '.');
  const defaults: Config = resolvePaths({ out: 'kinds', strictTypes: stored ? undefined : true }, dirname(file));
  // Adding a first CRD must not take away the kinds that the project has had by default.
  if (stored && given.crd && !given.cluster && !(stored.spec ?? stored.crd ?? stored.cluster))
    defaults.spec = bundledVersions().slice(-1);

  const config: Config = Object.fromEntries(
    OPTION_NAMES.map((name) => [name, given[name] ?? stored?.[name] ?? defaults[name]]),
  );
  const portable = mapPaths(config, (path) => relative(dirname(file), path).replaceAll(sep, '/') || '.');
  const changes = Object.fromEntries(
    OPTION_NAMES.filter((name) => !isDeepStrictEqual(config[name], stored?.[name])).map((name) => [
      name,
      portable[name],
    ]),
  );
  const isChanged = Object.keys(changes).length > 0;
  if (isChanged && !file.endsWith('.json'))
    throw new ConfigError(`perkind edits only JSON. Set ${JSON.stringify(changes)} in ${file}, and run perkind init`);
  return { config, save: () => isChanged && updateJsonFile(file, changes) };
}
