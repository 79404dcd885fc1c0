import type { Command } from 'commander';
import { addDev } from '../operator/dev/command.ts';

export function addOperator(program: Command): void {
  const operator = program.command('operator').description('run, build or render an operator');
  addDev(operator);
}
