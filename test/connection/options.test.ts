import { connect } from '@perkind/core';
import { expect, test } from 'vitest';

const server = 'https://cluster.invalid';

test('a misspelt member of impersonate is refused', async () => {
  await expect(connect({ server, impersonate: { user: 'jane', group: ['developers'] } })).rejects.toThrow(
    /impersonate has no option "group".*groups/,
  );
});
