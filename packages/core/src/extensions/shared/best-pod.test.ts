import { expect, test } from 'vitest';
import { bestPod } from './best-pod.ts';

const pod = (name, year, ready) => ({
  metadata: { name, uid: name, creationTimestamp: `${year}-01-01T00:00:00Z` },
  status: { conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }] },
});
const [young, old, broken, youngBroken] = [pod('a', 2022, true), pod('b', 2021, true), pod('d', 2020), pod('c', 2023)];

test.each([
  ['the oldest that is ready', [young, old, broken], undefined, old],
  ['the current one while it is ready', [young, old], young, young],
  ['another once the current one is not ready', [young, broken], broken, young],
  ['the oldest if none is ready', [youngBroken, broken], undefined, broken],
  ['none of none', [], undefined, undefined],
])('the best pod is %s', (_, pods, current, best) => {
  expect(bestPod(pods, current)).toBe(best);
});
