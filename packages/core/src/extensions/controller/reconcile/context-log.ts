import type { Target } from '../../../index.ts';
import { ConfigError } from '../../../util/errors.ts';
import { isObject, mapValues } from '../../../util/json.ts';
import type { ContextLog } from '../control-types.ts';
import type { Log, LogEntry } from '../running-types.ts';
import type { SecretMask } from '../failures/secret-mask.ts';

export function createContextLog(log: Log, object: Target, mask: SecretMask): ContextLog {
  const at =
    (level: LogEntry['level']) =>
    (message: string, given: Record<string, unknown> = {}) => {
      if (typeof message !== 'string' || !isObject(given) || given instanceof Error)
        throw new ConfigError(`context.log.${level} takes a message, and then any fields, as in { error }`);
      const { error, ...fields } = given;
      log({
        level,
        message: mask.text(message),
        object,
        ...(error !== undefined && { error: mask.error(error) }),
        ...(Object.keys(fields).length > 0 && { fields: mapValues(fields, (value) => mask.value(value)) }),
      });
    };
  return { info: at('info'), warn: at('warn'), error: at('error') };
}
