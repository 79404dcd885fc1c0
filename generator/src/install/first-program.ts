import { toIdentifier } from '../emit/symbols.ts';
import { earlierPackages, PACKAGE_DESCRIPTOR } from '../output/earlier.ts';
import { GeneratedFolder } from '../output/folder.ts';

/** A program that runs with the kinds in `out`. Only for a ConfigMap is it known what a valid object is. */
export function writeFirstProgram(out: string, scope: string): string {
  const packages = earlierPackages(new GeneratedFolder(out, '.perkind.json'), PACKAGE_DESCRIPTOR);
  const listable = packages.filter(({ versions: [kind] }) => kind.verbs.includes('list'));
  const chosen = listable.find(({ name }) => name === 'config-map') ?? listable[0];
  const kind = chosen && toIdentifier(chosen.versions[0].kind);
  const list = kind
    ? `for await (const item of cluster.api(${kind}).list()) console.log(item.metadata.name);`
    : 'console.log(cluster.namespace);';
  const ensure = [
    "const { action } = await cluster.api(ConfigMap).ensure({ metadata: { name: 'hello' }, data: { from: 'perkind' } });",
    'console.log(action); // created; the next time, unchanged',
  ];
  return [
    "import { connect } from '@perkind/core';",
    ...(chosen ? [`import { ${kind} } from '${scope}/${chosen.name}';`] : []),
    '',
    'const cluster = await connect();',
    ...(chosen?.name === 'config-map' ? ensure : [list]),
  ].join('\n');
}
