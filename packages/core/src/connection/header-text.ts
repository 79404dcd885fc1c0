import { ConfigError } from '../util/errors.ts';

/** Header values are bytes, and the server reads them as UTF-8. */
export function headerText(text: string, what: string): string {
  if (/\p{Cc}/u.test(text)) throw new ConfigError(`The ${what} holds a line break or another control character`);
  return Buffer.from(text).toString('latin1');
}
