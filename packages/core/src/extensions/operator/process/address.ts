import { ConfigError } from '../../../util/errors.ts';

export interface Address {
  /** @default every address */
  host?: string;
  port: number;
}

/** From a variable of the environment: `host:port`, `[::1]:port` or `:port`. */
export function readAddress(variable: string, defaultPort: number): Address {
  const given = process.env[variable];
  if (given === undefined) return { port: defaultPort };
  const [, inBrackets, plain, port] = /^(?:\[(.+)\]|([^:\s]*)):(\d{1,5})$/.exec(given) ?? [];
  if (port === undefined || Number(port) > 65535)
    throw new ConfigError(
      `${variable} must be like 127.0.0.1:${defaultPort} or :${defaultPort}, and is ${JSON.stringify(given)}`,
    );
  const host = inBrackets ?? plain;
  return { ...(host && { host }), port: Number(port) };
}
