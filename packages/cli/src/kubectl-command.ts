import { Command, type Option, type ParseOptionsResult } from 'commander';

/** `-Rf=x` as `--recursive --filename=x`. Undefined if a letter is no flag of the command. */
function expandShortFlags(letters: string, options: readonly Option[]): string[] | undefined {
  const option = options.find(({ short }) => short === `-${letters[0]}`);
  if (!option?.long) return undefined;
  const rest = letters.slice(1);
  if (rest.startsWith('=')) return [`${option.long}${rest}`];
  if (!rest) return [option.long];
  if (option.required) return [`${option.long}=${rest}`];
  const others = expandShortFlags(rest, options);
  return others && [option.long, ...others];
}

/** Reads short flags as kubectl does. Commander would take `-n=prod` for the namespace "=prod". */
export class KubectlCommand extends Command {
  override createCommand(name?: string): Command {
    return new KubectlCommand(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const expanded: string[] = [];
    let isValue = false;
    for (const arg of args) {
      const flags: string[] = (!isValue && /^-[^-]/.test(arg) && expandShortFlags(arg.slice(1), this.options)) || [arg];
      expanded.push(...flags);
      isValue = !isValue && this.options.some(({ long, required }) => required && long === flags.at(-1));
    }
    return super.parseOptions(expanded);
  }
}
