import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { ROOT, useFolders } from '../../support/files.ts';
import { runVitest } from '../../support/vitest.ts';

const folderWith = useFolders();
const COPIED = ['vitest.config.ts', ...['files', 'forbid-skips', 'isolate'].map((name) => `test/support/${name}.ts`)];
const SUITE = `import { describe, test } from 'vitest';
import { hasShared } from '../../test/support/files.ts';
describe.runIf(hasShared)('on public data', () => test('reads it', () => {}));`;

test.concurrent.for([
  ['fails in CI where ../shared lacks a part', { 'shared/corpus/crds/a': '' }, 'true', 1],
  ['only shows in CI without ../shared', {}, 'true', 0],
  ['only shows outside CI', { 'shared/corpus/crds/a': '' }, '', 0],
])('a skip %s', async ([, files, CI, code], { expect }) => {
  const copies = Object.fromEntries(COPIED.map((path) => [`repo/${path}`, readFileSync(join(ROOT, path))]));
  const cwd = join(folderWith({ ...files, ...copies, 'repo/generator/src/a.test.ts': SUITE }), 'repo');
  const result = await runVitest(cwd, ['--project=unit'], { CI });
  expect(result).toMatchObject({ code, stdout: expect.stringContaining('1 skipped') });
  expect(result.stderr.includes('a.test.ts > on public data')).toBe(code === 1);
});
