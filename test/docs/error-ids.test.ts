import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_IDS } from '../../packages/core/src/util/error-ids.ts';

test('the page on errors lists every id, and no other', () => {
  const page = readFileSync(new URL('../../docs/reference/errors.md', import.meta.url), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith('Ids')) ?? '';
  const listed = Array.from(section.matchAll(/^\| `([a-z-]+)`/gm), ([, id]) => id);
  expect(listed.toSorted()).toEqual(ERROR_IDS.toSorted());
});
