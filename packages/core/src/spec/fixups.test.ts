import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../../../test/support/files.ts';
import { FIXUPS } from './fixups.ts';
import { normalise } from './normalise.ts';

const { schemas } = JSON.parse(readFileSync(join(ROOT, 'specs/v1.34/openapi.json'), 'utf8')).components;

test.each(Object.entries(FIXUPS))('%s is still needed by the newest spec', (_, fixup) => {
  const repaired = Object.entries(schemas).filter(([name, published]) => {
    const schema = normalise(published);
    return !isDeepStrictEqual(fixup(schema, { name, swagger: true }) ?? schema, schema);
  });
  expect(repaired.length).toBeGreaterThan(0);
});
