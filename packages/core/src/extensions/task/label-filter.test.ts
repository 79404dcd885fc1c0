import { expect, test } from 'vitest';
import { labelFilter } from './label-filter.ts';

test.each([
  [['app=web', 'tier'], true],
  [['app == web,!gone'], true],
  [['app in (db, web),tier notin (back)'], true],
  [['gone!=x'], true],
  [['app=web', 'tier=back'], false],
  [['!app'], false],
  [['constructor'], false],
])('%j matches: %s', (selectors, matches) => {
  expect(labelFilter(selectors)({ metadata: { labels: { app: 'web', tier: 'front' } } })).toBe(matches);
});

test('what is no selector is refused', () => expect(() => labelFilter(['app is web'])).toThrow('not a label selector'));
