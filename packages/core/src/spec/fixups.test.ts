import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../../../test/support/files.ts';
import { catalogFromDocument } from './catalog.ts';
import { compileKind } from './compile.ts';
import { FIXUPS } from './fixups.ts';
import { mapChildren } from './openapi.ts';

const document = JSON.parse(readFileSync(join(ROOT, 'specs/v1.34/openapi.json'), 'utf8'));
const withoutDefaults = ({ default: dropped, ...schema }) => mapChildren(schema, withoutDefaults);

/** The same spec as /openapi/v2 gives it. */
const swagger = {
  paths: document.paths,
  definitions: Object.fromEntries(
    Object.entries(document.components.schemas).map(([name, schema]) => [name, withoutDefaults(schema)]),
  ),
};

const named = (definitions, suffix) => Object.entries(definitions).find(([name]) => name.endsWith(suffix))[1];

function compiled(kindName, suffix) {
  const { kinds, definitions } = catalogFromDocument(document);
  const kind = kinds.find(({ kind }) => kind === kindName);
  return named(compileKind(kind, definitions).schema.definitions, suffix);
}

/** For each repair, something that holds of the newest spec only once it is repaired. */
const EFFECTS = {
  quantityIsItsOwnFormat: () => compiled('Pod', '.ResourceRequirements').properties.limits.values.type === 'quantity',
  rawExtensionIsFreeForm: () =>
    compiled('ControllerRevision', '.ControllerRevision').properties.data.type === undefined,
  crdSchemaUnionsHaveTypes() {
    const { items, additionalProperties, dependencies } = compiled(
      'CustomResourceDefinition',
      '.JSONSchemaProps',
    ).properties;
    const others = [items, additionalProperties, dependencies.values].map(({ union }) => union?.[1].type);
    return others.join() === 'array,boolean,array';
  },
  requiredOnlyWhereChecked: () => compiled('RoleBinding', '.RoleRef').required.toSorted().join() === 'kind,name',
  swaggerGetsZeroDefaults: () =>
    named(catalogFromDocument(swagger).definitions, '.v1.Container').properties.name.default === '',
};

test('each repair has an effect to look for', () => expect(Object.keys(EFFECTS)).toEqual(Object.keys(FIXUPS)));

describe.each(Object.entries(EFFECTS))('%s', (name, holds) => {
  test('reaches what is made of the spec', () => expect(holds()).toBe(true));

  test('is still needed by the newest spec', ({ onTestFinished }) => {
    const fixup = FIXUPS[name];
    onTestFinished(() => void (FIXUPS[name] = fixup));
    FIXUPS[name] = () => undefined;
    expect(holds()).toBe(false);
  });
});
