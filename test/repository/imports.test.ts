import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

const eslint = new ESLint({ cwd: ROOT, overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['packages/core/src/api/list.ts', '../apply/ensure.ts', 'no-restricted-paths'],
  ['packages/core/src/apply/ensure.ts', '../extensions/task/run.ts', 'no-restricted-paths'],
  ['packages/core/src/extensions/task/run.ts', '../../apply/ensure.ts', 'no-restricted-paths'],
  ['packages/core/src/extensions/app/app.ts', '../../client/plan.ts', 'no-restricted-paths'],
  ['packages/core/src/extensions/shared/built-in.ts', '../../api/built-in.ts', 'no-restricted-paths'],
  ['packages/core/src/extensions/task/run.ts', '../../testing.ts', 'no-restricted-paths'],
  ['packages/core/src/connection/exec-plugin.ts', './credentials.ts', 'no-cycle'],
  ['generator/src/index.ts', '../../packages/core/src/apply/ensure.ts', 'no-relative-packages'],
  ['generator/src/index.ts', 'commander', 'no-extraneous-dependencies'],
])('the linter stops %s from importing %s', async (filePath, path, rule) => {
  const [{ messages }] = await eslint.lintText(`export * from '${path}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(`import-x/${rule}`);
});
