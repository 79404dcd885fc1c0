// Everything that a command prints goes through here.
import { styleText } from 'node:util';

export type Colour = 'red' | 'green' | 'yellow' | 'cyan' | 'bold';

/** Text, plain or in a colour. */
export type Span = string | { text: string; colour: Colour | undefined };

/** Text from a file or a server must not be able to drive the terminal. In JSON, these escapes keep the value. */
const printable = (text: string) =>
  text.replaceAll(
    /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function write(stream: NodeJS.WriteStream, spans: Span | Span[]): void {
  const render = (span: Span): string => {
    if (typeof span === 'string') return printable(span);
    return span.colour ? styleText(span.colour, printable(span.text), { stream }) : printable(span.text);
  };
  stream.write([spans].flat().map(render).join(''));
}

export const print = (spans: Span | Span[]): void => write(process.stdout, spans);

export const printToStderr = (spans: Span | Span[]): void => write(process.stderr, spans);

export const printError = (message: string): void =>
  printToStderr([{ text: 'error:', colour: 'red' }, ` ${message}\n`]);

export function printWarnings(warnings: Iterable<string>): void {
  for (const warning of new Set(warnings)) printToStderr([{ text: 'warning:', colour: 'yellow' }, ` ${warning}\n`]);
}

/** In columns, as kubectl lists things. */
export function printTable(header: string[], rows: string[][]): void {
  const lines = [header, ...rows].map((row) => row.map((cell) => cell.replaceAll('\n', ' ')));
  const widths = header.map((_, index) => lines.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0));
  const pad = (cell: string, index: number) => cell.padEnd((widths[index] ?? 0) + 3);
  print(lines.map((row) => `${row.map(pad).join('').trimEnd()}\n`));
}

/** A reader such as `head` may leave early, or the terminal be closed. The work goes on, and its exit code stands. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (stream.isTTY && error.code === 'EIO') return;
      if (!['EPIPE', 'ECONNRESET', 'ENOTCONN', 'EOF'].includes(error.code ?? '')) throw error;
    });
  }
}

const DIFF_COLOURS: [RegExp, Colour][] = [
  [/^(---|\+\+\+) (before|after)\//, 'bold'],
  [/^@@/, 'cyan'],
  [/^\+/, 'green'],
  [/^-/, 'red'],
];

export const colourDiff = (diff: string): Span[] =>
  diff.split(/(\n)/).map((text) => ({ text, colour: DIFF_COLOURS.find(([pattern]) => pattern.test(text))?.[1] }));

/** Shows what is going on while `work` runs, on a terminal only. Elsewhere `work` gets no `update`. */
export async function withProgress<Value>(
  text: string,
  work: (update?: (text: string) => void) => Promise<Value>,
): Promise<Value> {
  // The spinner would print each update on a line of its own there.
  const isLog = 'CI' in process.env || process.env.TERM === 'dumb';
  if (!process.stderr.isTTY || isLog || process.env.NO_COLOR) return work();
  const { default: yoctoSpinner } = await import('yocto-spinner');
  const spinner = yoctoSpinner({ text: printable(text), handleSignals: false }).start();
  try {
    return await work((update) => (spinner.text = printable(update)));
  } finally {
    spinner.stop();
  }
}
