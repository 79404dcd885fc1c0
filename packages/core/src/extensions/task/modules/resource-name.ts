import { ConfigError, hashed } from '../../../entry/client.ts';
import { isObject, type JsonObject } from '../../../util/json.ts';

/** The filter that gives the name which `append_hash` would. */
export function run({ definition }: JsonObject): Promise<object> {
  if (!isObject(definition)) throw new ConfigError('k8s_config_resource_name takes a ConfigMap or a Secret');
  return Promise.resolve({ name: hashed(definition).metadata.name });
}
