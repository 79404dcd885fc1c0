import { win32 } from 'node:path';
import { fs } from '../util/builtins.ts';

interface Command {
  command: string;
  args: string[];
  windowsVerbatimArguments?: boolean;
}

/** As kubectl, tries each of PATHEXT, and never the current folder. Node tries only .com and .exe. */
export function findProgram(
  command: string,
  env: NodeJS.ProcessEnv,
  exists: (path: string) => boolean,
): string | undefined {
  const extensions = (env.PATHEXT || '.COM;.EXE;.BAT;.CMD').split(';').filter(Boolean);
  const names = [...(win32.extname(command) ? [command] : []), ...extensions.map((extension) => command + extension)];
  if (/[\\/]/.test(command)) return names.find(exists);
  const folders = (env.PATH ?? '').replaceAll('"', '').split(';');
  return folders
    .filter((folder) => win32.isAbsolute(folder))
    .flatMap((folder) => names.map((name) => win32.join(folder, name)))
    .find(exists);
}

/** Quotes, unlike carets, still hold when the script passes on `%*`. An empty expansion after each % keeps it from naming a variable. */
function quote(text: string): string {
  if (/[\r\n\0]/.test(text)) throw new Error('a batch file cannot take an argument with a line break');
  const escaped = text.replace(/(\\*)("|$)/g, '$1$1$2$2').replaceAll('%', '%%cd:~,%');
  return `"${escaped}"`;
}

/** What to spawn on Windows, where only cmd.exe runs a .cmd or .bat file. Undefined if there is no such program. */
export function toWindowsCommand(
  command: string,
  args: string[],
  env = process.env,
  exists: (path: string) => boolean = (path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile() === true,
): Command | undefined {
  const program = findProgram(command, env, exists);
  if (!program) return undefined;
  if (!/\.(cmd|bat)[. ]*$/i.test(program)) return { command: program, args };
  // Scripts compare %1 with bare words.
  const words = args.map((text) => (/^[\w.:/@+-]+$/.test(text) ? text : quote(text)));
  return {
    command: win32.join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'cmd.exe'),
    args: ['/d', '/e:on', '/v:off', '/s', '/c', `"${[quote(program), ...words].join(' ')}"`],
    windowsVerbatimArguments: true,
  };
}
