// The runtime's entry point: `run` for a module of the library, and `serve` for the collection.
import type { Kind, Target } from '@perkind/core';
import { asObject, parseJson, stringifyJson } from '@perkind/core/json';
import { runAnsibleModule, type BroughtFile } from '@perkind/core/task';
import { kindKey, type KindIndex } from './kind-index.ts';

// Imported as an ES module, it would load its lazy exports too.
const fs = process.getBuiltinModule('node:fs');

/** What the collection's plugins send. */
interface Request {
  module: string;
  parameters: Record<string, unknown>;
  check?: boolean;
  diff?: boolean;
  omit?: string;
  files?: Record<string, (Omit<BroughtFile, 'content'> & { content: string })[]>;
}

function parse(text: string, name: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // The parser's message quotes the text, which holds credentials.
    throw new Error(`${name} is not JSON`);
  }
}

const readJson = (file: string | URL) => parse(fs.readFileSync(file, 'utf8'), String(file));
const besideRuntime = (path: string) => new URL(`../${path}`, import.meta.url);

async function print(answer: () => Promise<object>): Promise<void> {
  const result = await Promise.resolve()
    .then(answer)
    .catch((error: Error) => ({ failed: true, changed: false, msg: error.message }));
  process.stdout.write(`${stringifyJson(result)}\n`);
  if ('failed' in result) process.exitCode = 1;
}

/** Runs a module by Ansible's JSON protocol. `descriptor` is the kind's file in the library, for a module of one kind. */
export const run = (module: string, descriptor?: string): Promise<void> =>
  print(() => {
    const file = process.argv[2];
    if (!file) throw new Error(`${module} is an Ansible module, and takes the path of a JSON file of parameters`);
    const given = asObject(readJson(file));
    const parameters = Object.fromEntries(Object.entries(given).filter(([name]) => !name.startsWith('_ansible_')));
    const kind = descriptor === undefined ? undefined : (readJson(besideRuntime(descriptor)) as Kind);
    return runAnsibleModule(module, parameters, {
      kind,
      check: given._ansible_check_mode === true,
      diff: given._ansible_diff === true,
    });
  });

/** Only a module's own descriptor is brought to another host. */
function readDescriptor(path: string | undefined): Kind | undefined {
  const file = path === undefined ? undefined : besideRuntime(`kinds/${path}`);
  return file && fs.existsSync(file) ? (readJson(file) as Kind) : undefined;
}

export const serve = (text: string): Promise<void> =>
  print(() => {
    const { module, parameters, check, diff, omit, files = {} } = parse(text, 'A parameter') as Request;
    const index = readJson(besideRuntime('kinds/index.json')) as KindIndex;
    const decoded = Object.entries(files).map(
      ([name, list]) =>
        [name, list.map((file) => ({ ...file, content: Buffer.from(file.content, 'base64') }))] as const,
    );
    const knownKind = (target: Target) => readDescriptor(index.builtIn[kindKey(target)]);
    const collection = { files: Object.fromEntries(decoded), omit, knownKind };
    return runAnsibleModule(module, parameters, {
      kind: readDescriptor(index.modules[module]),
      check,
      diff,
      collection,
    });
  });
