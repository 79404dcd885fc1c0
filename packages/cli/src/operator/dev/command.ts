import type { Command } from 'commander';
import type { DevFlags } from './stage.ts';

export function addDev(operator: Command): void {
  operator
    .command('dev')
    .description('run an operator on a throw-away cluster, and restart it when its code changes')
    .argument('<file>', 'a .ts or .js file that exports an operator')
    .option('-n, --namespace <name>', "the operator's own namespace (default: NAME-system, or where it is deployed)")
    .option('--context <name>', 'use the cluster of this context, with your rights and with no webhooks')
    .option('--kubeconfig <path>', 'where that context is (default: $KUBECONFIG, or ~/.kube/config)')
    .action(async (file: string, flags: DevFlags) => (await import('./dev.ts')).dev(file, flags));
}
