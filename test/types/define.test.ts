import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();

const PROGRAM = `
import { ConfigMap } from '@perkind/config-map';
import { define, hashed, toYaml, type Cluster, type RenderContext } from '@perkind/core';
import { Secret } from '@perkind/secret/snake';
import { Service } from '@perkind/service';

const metadata = { name: 'web' };
const settings = hashed(define(ConfigMap, { metadata, data: { a: 'b' } }));
const login = hashed(define(Secret, { metadata, string_data: { a: 'b' } }));
const web = define(Service, { metadata, spec: { type: 'NodePort' } }, { after: [settings, [login], false] });
export const texts: string[] = [settings.metadata.name, login.metadata.name, settings.data!.a!, toYaml([web, [login]])];
export const use = (cluster: Cluster) => [cluster.api(Service).ensure(web), cluster.ensureAll([web, login])];
export default ({ values, namespace }: RenderContext) => [values.a && define(Service, { metadata: { name: namespace } })];

// @ts-expect-error
define(Service, { metadata, spec: { prots: [] } });
// @ts-expect-error
define(Service, { metadata: { name: 'web', lables: {} } });
// @ts-expect-error
define(Service, { metadata, spec: { type: 'Nodeport' } });
// @ts-expect-error
define(Service, { metadata: {} });
// @ts-expect-error
define(Secret, { metadata, stringData: {} });
// @ts-expect-error
define(Service, { metadata }, { after: ['web'] });
// @ts-expect-error
hashed(web);
`;

test.each(Object.values(COMPILERS))('define and hashed are typed by the kind, in %s', async (compiler) => {
  const project = folderWith({ 'app.mts': PROGRAM });
  linkWorkspace(project);
  expect(await typeErrorsIn(project, { compiler, skipLibCheck: true })).toBe('');
});
