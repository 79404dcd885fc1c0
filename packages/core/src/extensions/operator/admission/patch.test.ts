import { ConfigMap } from '@perkind/config-map';
import { expect, test } from 'vitest';
import { draftOf, patchFor } from './patch.ts';

const TEXT =
  '{"metadata":{"name":"one"},"data":{"a/b~":"1","constructor":"2","__proto__":{"a":1}},"list":[{}],"empty":{}}';

function patchAfter(mutate) {
  const object = JSON.parse(TEXT);
  const draft = draftOf(ConfigMap, object);
  mutate(draft);
  expect(JSON.stringify(object)).toBe(TEXT);
  return patchFor(ConfigMap, object, draft);
}

test.each([
  [() => {}, []],
  [({ data }) => (data.other = undefined), []],
  [({ data }) => (data['a/b~'] = undefined), [{ op: 'remove', path: '/data/a~1b~0' }]],
  [({ data }) => delete data.constructor, [{ op: 'remove', path: '/data/constructor' }]],
  [({ data }) => (data.toString = '3'), [{ op: 'add', path: '/data/toString', value: '3' }]],
  [({ data }) => (data.__proto__.a = null), [{ op: 'replace', path: '/data/__proto__/a', value: null }]],
  [({ list }) => (list[0].a = 1), [{ op: 'add', path: '/list/0/a', value: 1 }]],
  [({ list }) => (list[0] = undefined), [{ op: 'replace', path: '/list/0', value: null }]],
  [({ list }) => list.push(2), [{ op: 'replace', path: '/list', value: [{}, 2] }]],
  [(draft) => (draft.empty = new Date(0)), [{ op: 'replace', path: '/empty', value: '1970-01-01T00:00:00.000Z' }]],
])('the patch of %s', (mutate, patch) => {
  expect(patchAfter(mutate)).toEqual(patch);
});

test.each([
  [({ list }) => (list[0] = new Map()), 'list[0]: expected plain JSON data, found Map'],
  [(draft) => (draft.empty = new Set()), 'empty: expected plain JSON data, found Set'],
  [(draft) => (draft.data.self = draft), 'data.self: is circular'],
])('%s is refused', (mutate, message) => {
  expect(() => patchAfter(mutate)).toThrow(message);
});
