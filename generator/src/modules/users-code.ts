import { Console } from 'node:console';
import { describeModuleFailure } from './failure.ts';
import { loadAsEsModules } from './formats.ts';

/** Standard output is the command's, and may be piped into kubectl or jq. `describe` places what the code throws. */
export async function withUsersCode<Value>(
  file: string,
  work: (describe: (error: unknown) => Error) => Promise<Value>,
): Promise<Value> {
  // For good, as a timer may log later. The command itself never uses the console.
  Object.assign(console, new Console(process.stderr));
  // With this, an operator's `run()` refuses. It would otherwise reconcile whatever cluster the kubeconfig names.
  process.env.PERKIND_LOADING_OPERATOR = 'true';
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const hooks = loadAsEsModules();
  try {
    return await work((error) => describeModuleFailure(error, file, hooks.loaded));
  } finally {
    hooks.stop();
    process.stdout.write = write;
  }
}

export const runUsersCode = <Value>(file: string, work: () => Value | Promise<Value>): Promise<Value> =>
  withUsersCode(file, async (describe) => {
    try {
      return await work();
    } catch (error) {
      throw describe(error);
    }
  });
