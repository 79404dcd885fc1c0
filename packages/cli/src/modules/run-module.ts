import { pathToFileURL } from 'node:url';
import { ManifestError, type KubernetesObject, type RenderContext } from '@perkind/core';
import { collectObjects } from '@perkind/core/manifest';
import { runUsersCode } from '@perkind/generator/modules/users-code';
import { isOperator } from '../operator/is-operator.ts';

const EXPECTED = 'a list of objects, or a function from { values, namespace } to one';

export const importDefault = (file: string): Promise<unknown> =>
  runUsersCode(file, async () => ((await import(pathToFileURL(file).href)) as { default?: unknown }).default);

/** Runs an app.ts, and gives its objects. */
export async function runModule(file: string, getContext: () => Promise<RenderContext>): Promise<KubernetesObject[]> {
  const refusal = (cause: string) => new ManifestError(file, undefined, cause);
  let given = await importDefault(file);
  if (given === undefined) throw refusal(`has no default export; export ${EXPECTED}`);
  if (isOperator(given))
    throw refusal(
      `exports an operator, and not objects. Install it with "perkind operator render ${file} --image IMAGE | perkind apply -f -", or export its objects({ image }) from another file`,
    );
  if (typeof given === 'function') {
    const [build, context] = [given as (context: RenderContext) => unknown, await getContext()];
    given = await runUsersCode(file, () => build(context));
    if (given === undefined) throw refusal('its function returned nothing. Is a "return" missing?');
  }
  const objects = collectObjects(given, file);
  if (!objects.length) throw refusal(`gave no objects; its default export must be ${EXPECTED}`);
  return objects;
}
