import { applyPatch, parsePatch } from 'diff';
import { expect, test } from 'vitest';
import { withoutSchema } from '../api/discovery.ts';
import { formatYaml } from '../manifest/yaml.ts';
import { buildResult } from '../apply/result/diff.ts';
import { unifiedDiff } from './unified-diff.ts';

const kind = withoutSchema({ kind: 'Thing', group: 'example.com', version: 'v1', subresources: [] });
const thing = (items) => ({ kind: 'Thing', metadata: { name: 'long' }, spec: { items, last: true } });

test('thousands of reordered lines give one hunk that replaces them, and it applies', async () => {
  const items = Array.from({ length: 20_000 }, (_, index) => `item-${index}`);
  const [before, after] = [items, items.toReversed()].map((order) => thing(['a', 'b', ...order]));
  const patch = await unifiedDiff(buildResult(kind, before, after, []));
  expect(applyPatch(formatYaml(before), patch)).toBe(formatYaml(after));
  expect(parsePatch(patch)[0].hunks.map(({ lines }) => lines.filter((line) => line[0] === '-').length)).toEqual([
    20_000,
  ]);
});
