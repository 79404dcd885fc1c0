import type { Command } from 'commander';

export function addOperator(program: Command): void {
  const operator = program.command('operator').description('run, build or render an operator');
  operator.helpCommand(true);
}
