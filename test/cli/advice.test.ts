import { expect, test } from 'vitest';
import { inCommandWords } from '../../packages/cli/src/advice.ts';

test.each([
  [{ action: 'set', option: 'allowDataLoss', value: true }, 'add --allow-data-loss'],
  [{ action: 'set', option: 'adopt', value: ['helm'] }, 'add --adopt helm'],
  [{ action: 'set', option: 'conflicts', value: 'force' }, 'add --conflicts force'],
  [{ action: 'set', option: 'context' }, 'give --context'],
  [{ action: 'lower', option: 'historyLimit' }, 'lower --history-limit'],
  [{ action: 'call', function: 'listApps' }, 'run `perkind app list -A`'],
  [{ action: 'raise', option: 'maxBuffer' }, undefined],
])('the command words %j', (remedy, words) => {
  expect(inCommandWords(remedy)).toBe(words);
});
