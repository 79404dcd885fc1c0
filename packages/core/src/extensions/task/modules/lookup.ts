import { ConfigError } from '../../../entry/client.ts';
import { readTarget } from '../../../manifest.ts';
import { findKind } from '../../shared/find-kind.ts';
import { readTaskDefinitions } from '../definitions.ts';
import { select } from '../info.ts';
import { Options } from '../parameters.ts';
import { listGroups, readVersion } from './cluster-info.ts';
import { defineModule, type Context } from './context.ts';

const NAMES = [
  ...['kind', 'api_version', 'resource_name', 'namespace', 'label_selector', 'field_selector'],
  ...['resource_definition', 'src', 'cluster_info', 'show_secret_values'],
];

async function lookUp({ cluster, options, presenter, warn }: Context): Promise<unknown[]> {
  const fact = options.choice('cluster_info', ['version', 'api_groups']);
  if (fact) return [fact === 'version' ? await readVersion(cluster) : [...(await listGroups(cluster)).keys()]];

  const [definition] = await readTaskDefinitions(options, false, warn);
  if (!definition) throw new ConfigError('resource_definition holds no objects');
  const target = readTarget(definition);
  const kind = await findKind(cluster, target);
  const selection = new Options({
    name: target.name ?? options.raw('resource_name'),
    namespace: target.namespace ?? options.raw('namespace'),
    label_selectors: options.raw('label_selector'),
    field_selectors: options.raw('field_selector'),
  });
  const found = await select(cluster.api(kind), kind, selection);
  // Unlike a task's result, a lookup's is never printed, and a Secret is looked up for its values.
  return options.flag('show_secret_values') === false ? found.map((object) => presenter.show(object)) : found;
}

export const run = defineModule('The k8s lookup', NAMES, async (context) => ({ found: await lookUp(context) }));
