import { expect, test } from 'vitest';
import { outputPattern, readResults } from './results.ts';

const pattern = outputPattern(
  readResults(`
    const count = 1; // no result
    console.log(changed, action); // true created
    console.log(diff); // [{ path: 'a.b', after: … }]`),
);

test.each([
  ["true created\nmore\n[\n  { path: 'a.b', after: 2 }\n]\n", true],
  ["false created\n[ { path: 'a.b', after: 2 } ]\n", false],
  ["true created twice\n[ { path: 'a.b', after: 2 } ]\n", false],
  ["true created\n[ { path: 'a-b', after: 2 } ]\n", false],
  ["[ { path: 'a.b', after: 2 } ]\ntrue created\n", false],
  ['true created\n', false],
])("the manual's results are found in %j: %s", (output, isFound) => {
  expect(pattern.test(output)).toBe(isFound);
});
