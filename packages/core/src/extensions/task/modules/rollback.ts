import { ConfigError } from '../../../entry/client.ts';
import { undo } from '../../../ops.ts';
import { describeFailure } from '../failure.ts';
import { defineModule } from './context.ts';
import { selectWorkloads } from './workloads.ts';

const NAMES = ['kind', 'api_version', 'name', 'namespace', 'label_selectors', 'field_selectors'];

export const run = defineModule('k8s_rollback', NAMES, async (context) => {
  const { cluster, options, check, warn } = context;
  const apiVersion = options.text('api_version');
  const name = options.text('name');
  const namespace = options.text('namespace');
  const entries: { changed: boolean; method?: string; resources?: object }[] = [];
  const report = () => ({ changed: entries.some(({ changed }) => changed), rollback_info: entries });

  const wanted = { kind: options.required('kind'), apiVersion, name, namespace };
  for (const { kind, object } of await selectWorkloads(context, wanted)) {
    const target = { kind: kind.kind, name: object.metadata.name, namespace: object.metadata.namespace };
    try {
      const { changed, object: resources, warnings } = await undo(cluster, target, { check });
      warnings.forEach(warn);
      entries.push({ changed, method: 'patch', resources });
    } catch (error) {
      if (!(error instanceof ConfigError && error.id === 'no-earlier-revision'))
        return describeFailure(error, report());
      warn(error.message);
      entries.push({ changed: false });
    }
  }
  return report();
});
