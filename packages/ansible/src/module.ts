import { runTask, SetError, type Kind, type TaskParameters } from '@perkind/core';
import { asObject, parseJson, stringifyJson } from '@perkind/core/json';
import { runInfoTask } from '@perkind/core/task';

// Imported as an ES module, it would load its lazy exports too.
const fs = process.getBuiltinModule('node:fs');

function readJson(file: string | URL): unknown {
  try {
    return parseJson(fs.readFileSync(file, 'utf8'));
  } catch (error) {
    // The parser's message quotes the text, which holds credentials.
    throw error instanceof SyntaxError ? new Error(`${String(file)} is not JSON`) : error;
  }
}

async function answer(module: string, descriptor: string | undefined): Promise<object> {
  const file = process.argv[2];
  if (!file) throw new Error(`${module} is an Ansible module, and takes the path of a JSON file of parameters`);
  const given = asObject(readJson(file));
  const parameters: TaskParameters = Object.fromEntries(
    Object.entries(given).filter(([name]) => !name.startsWith('_ansible_')),
  );
  const options = { check: given._ansible_check_mode === true, diff: given._ansible_diff === true };
  if (module === 'k8s_info') return runInfoTask(parameters);
  if (!descriptor) return runTask({ ...parameters }, options);
  return runTask(readJson(new URL(`../${descriptor}`, import.meta.url)) as Kind, parameters, options);
}

function failure(error: unknown): object {
  if (!(error instanceof SetError)) return { failed: true, changed: false, msg: (error as Error).message };
  const msg = error.results.length === 1 ? (error.cause as Error).message : error.message;
  return { failed: true, changed: error.changed, msg, warnings: error.results.flatMap(({ warnings }) => warnings) };
}

/** Runs a module by Ansible's JSON protocol. `descriptor` is the kind's file in the library, for a module of one kind. */
export async function run(module: string, descriptor?: string): Promise<void> {
  const result = await answer(module, descriptor).catch(failure);
  process.stdout.write(`${stringifyJson(result)}\n`);
  if ('failed' in result) process.exitCode = 1;
}
