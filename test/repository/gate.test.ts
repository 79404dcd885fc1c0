import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

const eslint = new ESLint({ cwd: ROOT, overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  "{ method: 'DELETE' }",
  "{ method: 'DELETE' as const }",
  '{ method: `DELETE` }',
  "{ method: Math.random() ? 'PUT' : 'DELETE' }",
  "{ method: 'POST', subresource: 'eviction' }",
  "{ body: { kind: 'Eviction' } }",
])('only the gate may make the request %s', async (request) => {
  async function brokenRules(file) {
    const [{ messages }] = await eslint.lintText(`export const request = ${request};\n`, {
      filePath: `packages/${file}`,
    });
    return messages.map(({ ruleId }) => ruleId);
  }
  for (const file of ['core/src/apply/remove.ts', 'core/src/extensions/app/lock.ts', 'cli/src/sets.ts'])
    expect(await brokenRules(file)).toEqual(['no-restricted-syntax']);
  expect(await brokenRules('core/src/gate/send.ts')).toEqual([]);
});
