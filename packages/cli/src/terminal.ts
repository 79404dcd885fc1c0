import { styleText } from 'node:util';
import yoctoSpinner from 'yocto-spinner';

type Colour = 'red' | 'green' | 'yellow' | 'cyan' | 'bold';

/** Text from a spec or a server must not be able to drive the terminal. */
const printable = (text: string) => text.replaceAll(/[^\P{Cc}\n\t]/gu, '\uFFFD');

export const paint = (colour: Colour, text: string, stream: NodeJS.WriteStream = process.stdout): string =>
  styleText(colour, text, { stream });

export const print = (text: string): void => void process.stdout.write(text);

export const printError = (message: string): void =>
  void process.stderr.write(`${paint('red', 'error:', process.stderr)} ${printable(message)}\n`);

export function printWarnings(warnings: Iterable<string>): void {
  for (const warning of new Set(warnings))
    process.stderr.write(`${paint('yellow', 'warning:', process.stderr)} ${printable(warning)}\n`);
}

const DIFF_COLOURS: [RegExp, Colour][] = [
  [/^(---|\+\+\+) (before|after)\//, 'bold'],
  [/^@@/, 'cyan'],
  [/^\+/, 'green'],
  [/^-/, 'red'],
];

export const paintDiff = (diff: string): string =>
  diff.replaceAll(/^.+$/gm, (line) => {
    const colour = DIFF_COLOURS.find(([pattern]) => pattern.test(line))?.[1];
    return colour ? paint(colour, line) : line;
  });

/** Shows what is going on while `work` runs, on a terminal only. */
export async function withProgress<Value>(
  text: string,
  work: (update: (text: string) => void) => Promise<Value>,
): Promise<Value> {
  const isShown = process.stderr.isTTY && !process.env.NO_COLOR;
  const spinner = isShown ? yoctoSpinner({ text, handleSignals: false }).start() : undefined;
  try {
    return await work((update) => spinner && (spinner.text = update));
  } finally {
    spinner?.stop();
  }
}
