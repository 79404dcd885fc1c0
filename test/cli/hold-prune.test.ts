import { expect, test } from 'vitest';
import { secret } from '../extensions/app/apps.ts';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap } from '../support/objects.ts';
import { perkind } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const apply = (cwd, app, ...args) =>
  perkind(['apply', '--app', app, ...args, '--kubeconfig', t.access.kubeconfig, '-n', t.namespace], { cwd });

test('nothing is pruned after a --value that was never read', async () => {
  const app = unique('shop');
  const [web, password] = [configMap(`${app}-web`), secret(`${app}-password`)].map((one) => JSON.stringify(one));
  const folder = folderWith({
    'app.mjs': `export default ({ values }) => (values.env === 'prod' ? [${web}, ${password}] : [${web}]);`,
  });
  await apply(folder, app, '-f', 'app.mjs', '--value', 'env=prod');
  expect(await apply(folder, app, '-f', 'app.mjs', '--value', 'evn=prod')).toMatchObject({
    stdout: expect.stringContaining('password skipped'),
    stderr: expect.stringMatching(/password is not deleted: --value evn was never read. Correct it/),
  });
  expect((await apply(folder, app, '-f', 'app.mjs', '--value', 'env=test')).stdout).toContain('password deleted');
});

test('what a skipped folder declares is not pruned, and the rest is', async () => {
  const app = unique('shop');
  const folder = folderWith({
    'shop/web.json': JSON.stringify(configMap(`${app}-web`)),
    'shop/db/deep/password.yaml': JSON.stringify(secret(`${app}-password`)),
    'extra.json': JSON.stringify(secret(`${app}-extra`)),
  });
  await apply(folder, app, '-f', 'shop', '-f', 'extra.json', '-R');
  const { stdout, stderr } = await apply(folder, app, '-f', 'shop');
  expect(stdout).toMatch(/password skipped\n.*extra deleted/);
  expect(stderr).toMatch(/shop\/db\/deep\/password.yaml declares it, and was not read. Add -R/);
});
