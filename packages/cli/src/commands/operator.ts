import type { Command } from 'commander';
import { addOperatorBuild, addOperatorRender } from '../operator/commands.ts';
import { addDev } from '../operator/dev/command.ts';

export function addOperator(program: Command): void {
  const operator = program.command('operator').description('run, build or render an operator');
  addDev(operator);
  addOperatorBuild(operator);
  addOperatorRender(operator);
}
