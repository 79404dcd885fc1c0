import { Readable } from 'node:stream';
import { readManifests } from '../../entry/client.ts';
import { fs } from '../../util/builtins.ts';
import { isList, isObject, omit, type JsonObject } from '../../util/json.ts';
import { requireObjects } from './definitions.ts';
import { OTHER_NAMES } from './option-names.ts';
import { Options } from './parameters.ts';
import type { BroughtFile, CollectionContext } from './module-types.ts';

const read = ({ name, content }: BroughtFile) => readManifests(Readable.from([content]), { name, loose: true });

/** In place, so that an error can still name the object's file and line. */
function removeOmitted(value: unknown, marker: string): void {
  if (isList(value)) {
    for (let at = value.length - 1; at >= 0; at--) if (value[at] === marker) value.splice(at, 1);
  }
  if (!isList(value) && !isObject(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === marker) Reflect.deleteProperty(value, key);
    else removeOmitted(inner, marker);
  }
}

/** The parameters, with the content of the controller's files in place of their paths. */
export async function inlineFiles(parameters: JsonObject, { files = {}, omit: marker }: CollectionContext) {
  const options = new Options(parameters);
  const isInline = Object.keys(parameters).some(
    (name) => (OTHER_NAMES[name] ?? name) === 'resource_definition' && options.has(name),
  );
  options.exclusive('resource_definition', 'src', isInline && options.has('src'));
  options.exclusive('resource_definition', 'template', isInline && options.has('template'));
  options.exclusive('src', 'template');
  const [src, kubeconfig] = (['src', 'kubeconfig'] as const).map((name) =>
    files[name]?.find(({ isFallback }) => !isFallback || !fs.existsSync(options.path(name) ?? '')),
  );

  const inlined = omit(parameters, ['template', 'remote_src', ...(src ? ['src'] : [])]);
  if (kubeconfig) [inlined.kubeconfig] = requireObjects(kubeconfig.name, await read(kubeconfig));
  if (src) inlined.resource_definition = requireObjects(src.name, await read(src));
  if (files.template) {
    inlined.resource_definition = (await Promise.all(files.template.map(read))).flat();
    if (marker) removeOmitted(inlined.resource_definition, marker);
  }
  return inlined;
}
