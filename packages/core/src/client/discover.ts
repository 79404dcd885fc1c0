import { withoutSchema } from '../api/discovery.ts';
import type { Session } from '../api/session.ts';
import type { Kind } from '../schema/kind.ts';
import { checkOptions, FLAG } from '../util/check-options.ts';
import { ConfigError } from '../util/errors.ts';
import { asText } from '../util/json.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { DiscoverOptions } from './cluster-types.ts';

const OPTIONS = {
  kind: true,
  apiVersion: true,
  casing: ['wire', 'snake'],
  anyName: FLAG,
  schema: FLAG,
  signal: true,
} as const;

export async function discover({ discovery }: Session, options: DiscoverOptions): Promise<Kind<KubernetesObject>> {
  checkOptions('discover', options, OPTIONS);
  const { kind, apiVersion, casing = 'wire', anyName = false, schema = true, signal } = options;
  if (!asText(kind)) throw new ConfigError("discover needs the name of a kind, as in { kind: 'Deployment' }");
  if (!schema && casing === 'snake') throw new ConfigError("discover: the casing 'snake' needs the schema");
  signal?.throwIfAborted();
  const info = await discovery.find({ kind, apiVersion: apiVersion || undefined }, anyName, signal);
  const descriptor = schema ? await discovery.describe(info, signal) : withoutSchema(info);
  return { ...descriptor, casing } as Kind<KubernetesObject>;
}
