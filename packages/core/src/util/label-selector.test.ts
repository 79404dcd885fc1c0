import { expect, test } from 'vitest';
import { isMetBy, parseLabelSelector, parseTerm } from './label-selector.ts';

const LABELS = { app: 'web', empty: '', size: '5', unquoted: 1 };

test.each([
  ['app', true],
  [' ! other ', true],
  ['!app', false],
  ['app == web, empty=', true],
  ['app!=web', false],
  ['other!=web', true],
  ['app in (db, web),size notin (4,6)', true],
  ['other in (web)', false],
  ['size>4,size<6', true],
  ['other<6', false],
  ['unquoted', true],
  ['unquoted=1', false],
  ['constructor', false],
])('%s matches: %s', (selector, matches) => {
  expect(parseLabelSelector(selector).every((term) => term && isMetBy(term, LABELS))).toBe(matches);
});

test.each(['', '!app=web', '!app in (web)', 'app in web', 'app=a b'])('"%s" is no term', (term) => {
  expect(parseTerm(term)).toBeUndefined();
});
