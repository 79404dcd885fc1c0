import { OBJECT_META } from '../../spec.ts';
import { ConfigError } from '../../util/errors.ts';
import { getOwn, withoutUndefined } from '../../util/json.ts';
import { didYouMean } from '../../util/text.ts';
import { METADATA_DEFINITIONS } from './object-meta.ts';
import { mapValueSchema, type CrdSchema } from './schema/crd-schema.ts';
import type { PrinterColumn, ScalePaths } from './types.ts';

const STEP = /\.(?:\\.|[^.[\\])*|\[[^\]]*\]/g;
/** A step that names a field: `.name` or `['name']`. */
const FIELD = /^(?:\.|\[')(?<name>.*?)(?:'\])?$/;

/** The schema at a JSONPath, or `{}` where that is not known. The server would take a misspelt path, and show nothing. */
function schemaAt(option: string, root: CrdSchema, jsonPath: string): CrdSchema {
  if (!jsonPath.startsWith('.')) throw new ConfigError(`${option}: "${jsonPath}" must begin with a dot`);
  let schema: CrdSchema = {
    type: 'object',
    properties: { ...root.properties, metadata: METADATA_DEFINITIONS[OBJECT_META] as CrdSchema },
  };
  for (const [step] of jsonPath.matchAll(STEP)) {
    const name = FIELD.exec(step)?.groups?.name?.replaceAll('\\', '');
    if (name === undefined) schema = schema.items ?? {};
    else if (name === '' || name === '*') return {};
    else {
      const { type, properties = {} } = schema;
      const inner = getOwn(properties, name) ?? mapValueSchema(schema);
      if (!inner && type && !schema['x-kubernetes-preserve-unknown-fields']) {
        const hint = type === 'array' ? `; write [*] before "${step}"` : didYouMean(name, Object.keys(properties));
        throw new ConfigError(`${option}: "${jsonPath}" is not a field${hint}`);
      }
      schema = inner ?? {};
    }
  }
  return schema;
}

export function completeColumn(owner: string, root: CrdSchema, column: PrinterColumn): PrinterColumn {
  const { type, format } = schemaAt(`${owner}: column ${column.name}`, root, column.jsonPath);
  const isShownAsItself = type === 'integer' || type === 'number' || type === 'boolean';
  const ofField = format === 'date-time' ? 'date' : isShownAsItself ? type : 'string';
  return withoutUndefined({ ...column, type: column.type ?? ofField });
}

export function checkScale(owner: string, root: CrdSchema, scale: ScalePaths): void {
  function check(name: keyof ScalePaths, type: string, parents: string[]): void {
    const path = scale[name];
    if (path === undefined) return;
    const option = `${owner}: scale.${name}`;
    const isInPlace = parents.some((parent) => path.startsWith(`${parent}.`)) && !path.includes('[');
    if (!isInPlace || (schemaAt(option, root, path).type ?? type) !== type)
      throw new ConfigError(`${option}: "${path}" must be a field of type ${type}, under ${parents.join(' or ')}`);
  }
  check('specReplicasPath', 'integer', ['.spec']);
  check('statusReplicasPath', 'integer', ['.status']);
  check('labelSelectorPath', 'string', ['.spec', '.status']);
}
