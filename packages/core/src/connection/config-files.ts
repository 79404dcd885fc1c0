import { fs } from '../util/builtins.ts';
import { ConfigError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';

export function readConfigFile(file: string, what: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    const shown = file.includes('\n') ? '(a path is expected, not the content)' : file;
    throw new ConfigError(`Cannot read the ${what} ${shown}: ${asText(dig(error, 'code')) ?? 'unreadable'}`);
  }
}

export const pem = (data: string | undefined, file: string | undefined, what: string): Buffer | undefined =>
  data ? Buffer.from(data, 'base64') : file ? readConfigFile(file, what) : undefined;
