import { ConfigError, toSnake } from '../../../entry/client.ts';
import { asList, dig, sameJson, withoutUndefined } from '../../../util/json.ts';
import { Options } from '../parameters.ts';
import { retryOnConflict } from '../../../util/retry.ts';
import { CONFLICT_RETRIES, defineModule, reportWrite } from './context.ts';

interface Taint {
  key: string;
  effect?: string;
  value?: string;
}

function readTaints(options: Options, isRemoval: boolean): Taint[] {
  const given = options.mappings('taints');
  if (!given) throw new ConfigError('taints is required');
  return given.map((taints) => {
    const taint = new Options({ taints }).section('taints', ['key', 'value', 'effect']) as Options;
    const effect = taint.choice('effect', ['NoSchedule', 'PreferNoSchedule', 'NoExecute']);
    const value = typeof taints.value === 'boolean' ? String(taints.value) : taint.text('value');
    const key = taint.required('key');
    return withoutUndefined({ key, effect: isRemoval ? effect : taint.required('effect'), value: value || undefined });
  });
}

/** A node has one taint per key and effect. Without an effect, a key stands for all of its taints. */
const isNamedBy = (stored: Taint) => (given: Taint) =>
  given.key === stored.key && (given.effect ?? stored.effect) === stored.effect;

/** Those that stay keep their place, and their time. */
function withTaints(stored: Taint[], given: Taint[], replaces: boolean | undefined): Taint[] {
  const kept = stored.flatMap((one) => {
    const wanted = given.findLast(isNamedBy(one));
    if (!wanted) return replaces ? [] : one;
    return wanted.value === one.value ? one : wanted;
  });
  return [...kept, ...given.filter((one) => !stored.some((other) => isNamedBy(other)(one)))];
}

export const run = defineModule('k8s_taint', ['name', 'state', 'taints', 'replace'], async (context) => {
  const { cluster, options, check } = context;
  const ref = { name: options.required('name') };
  const isRemoval = options.choice('state', ['present', 'absent']) === 'absent';
  const given = readTaints(options, isRemoval);
  const kind = await cluster.discover({ kind: 'Node', apiVersion: 'v1' });
  const api = cluster.api(kind);

  const { before, after } = await retryOnConflict(async () => {
    const node = await api.get(ref);
    const stored = asList(dig(node, 'spec', 'taints')) as Taint[];
    const taints = isRemoval
      ? stored.filter((one) => !given.some(isNamedBy(one)))
      : withTaints(stored, given, options.flag('replace'));
    if (sameJson(taints, stored)) return { before: node, after: node };
    const patch = { metadata: { resourceVersion: node.metadata.resourceVersion }, spec: { taints } };
    return { before: node, after: await api.patch(ref, patch, { type: 'merge', check }) };
  }, CONFLICT_RETRIES);
  return { ...(await reportWrite(context, { kind, before, after })), result: toSnake(kind, after) };
});
