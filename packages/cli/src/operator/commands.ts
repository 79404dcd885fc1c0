import { InvalidArgumentError, Option, type Command } from 'commander';
import { outputOption } from '../flags.ts';
import type { RenderFlags } from './render.ts';

const FILE = 'a .ts or .js file that exports an operator';

function parseReplicas(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** An operator's file may leave a timer or a connection behind, which would keep the command from ending. */
function exitWhenPrinted(): void {
  setImmediate(() => process.stdout.write('', () => process.stderr.write('', () => process.exit())));
}

export function addOperatorBuild(operator: Command): void {
  operator
    .command('build')
    .description('write the operator as one file that needs only Node, and a Dockerfile')
    .argument('<file>', FILE)
    .requiredOption('--out <folder>', 'where to write them')
    .action(async (file: string, flags: { out: string }) => {
      const { buildOperator } = await import('./build/build.ts');
      await buildOperator(file, flags).finally(exitWhenPrinted);
    });
}

export function addOperatorRender(operator: Command): void {
  operator
    .command('render')
    .description('print the objects that install and run the operator, as YAML; needs no cluster')
    .argument('<file>', FILE)
    .requiredOption('--image <image>', 'the image that was made from its build')
    .option('-n, --namespace <name>', 'one that exists (default: NAME-system, which is among the objects)')
    .option('--replicas <count>', 'how many pods run it', parseReplicas)
    .addOption(new Option('--out <folder>', 'write a YAML file for each object there').conflicts('output'))
    .addOption(outputOption(['yaml', 'json']))
    .action(async (file: string, flags: RenderFlags) => {
      const { renderOperator } = await import('./render.ts');
      await renderOperator(file, flags).finally(exitWhenPrinted);
    });
}
