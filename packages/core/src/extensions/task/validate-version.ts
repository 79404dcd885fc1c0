import type { EnsureOptions, Kind } from '../../entry/client.ts';
import { validateManifest } from '../../manifest.ts';
import { compileKind, formatApiVersion, gvkKey, type Catalog } from '../../spec.ts';
import { fs } from '../../util/builtins.ts';
import { ConfigError, ValidationError } from '../../util/errors.ts';
import { describeTarget } from '../../util/text.ts';
import type { TaskObject } from './task-objects.ts';

/** Undefined for another version, and in a user's bundle, which may not even have `import.meta`. */
async function readSchemas(minor: string | undefined): Promise<string | undefined> {
  try {
    return await fs.promises.readFile(new URL(`kubernetes-${minor}.json`, import.meta.url), 'utf8');
  } catch {
    return undefined;
  }
}

/** Validates against a bundled version of Kubernetes, whose schemas the build puts beside this code. */
export async function validatorForVersion(
  version: string,
  options: EnsureOptions['validate'],
  onMissing?: (message: string) => void,
) {
  const { strict, onProblem } = typeof options === 'object' ? options : {};
  const minor = /^v?(\d+\.\d+)(\.\d+)?$/.exec(version)?.[1];
  const text = await readSchemas(minor);
  if (!text) {
    const missing = `validate.version: no schemas of Kubernetes ${version} are bundled`;
    if (!onMissing) throw new ConfigError(`${missing}; leave it out to use the kind's own`);
    return void onMissing(`${missing}, so the kind's own is used`);
  }
  const { kinds, definitions } = JSON.parse(text) as Catalog;
  // One descriptor per kind, so that its validator is compiled once and not for each object.
  const compiled = new Map<string, Kind>();

  return async ({ object, kind, target, warn }: TaskObject): Promise<void> => {
    const key = gvkKey(kind);
    const found = kinds.find((other) => gvkKey(other) === key);
    if (!found)
      warn(`Kubernetes ${minor} has no ${kind.kind} at ${formatApiVersion(kind)}, so the kind's own schema is used`);
    else if (!compiled.has(key)) compiled.set(key, compileKind(found, definitions));
    const problems = (await validateManifest(compiled.get(key) ?? kind, object, { strict })).map(
      ({ location, ...problem }) => problem,
    );
    if (problems.length && onProblem === 'fail') throw new ValidationError(target, problems);
    for (const { path, message } of problems) warn(`${describeTarget(target)}: ${path}: ${message}`);
  };
}
