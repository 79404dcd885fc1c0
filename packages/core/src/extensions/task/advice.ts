// Core's messages advise in its own options and in flags. A task's author has neither.

const FOR_ALL: [string | RegExp, string][] = [
  [/`context` \(--context\)/g, '`context`'],
  [/`kubeconfig` \(--kubeconfig\)/g, '`kubeconfig`'],
  ["`conflicts: 'force'`", '`server_side_apply.force_conflicts: true`'],
  [
    /To prevent that, (use `update`, or )?pass `ifUnchanged: true`/g,
    'Leave uid and resourceVersion out of the definition',
  ],
  ['If it waits for a login, raise requestTimeout', 'If it waits for a login, log in before the play'],
  [/, or pass `onExpired: 'continue'`[^\n]*/g, ', or narrow it with label_selectors or metadata_only'],
  ['choose another patch type or strategy', 'set `merge_type: merge`'],
  ['`allowDataLoss: true` (--allow-data-loss)', '`allow_data_loss: true`'],
  ['--allow-data-loss (allowDataLoss)', '`allow_data_loss: true`'],
  [/--adopt (\S+) \(adopt: \['\S+'\]\)/g, '`adopt: [$1]`'],
  ['historyLimit must', 'history_limit must'],
  ['give ignoreDaemonSets', 'set delete_options.ignore_daemonsets'],
  ['give deleteEmptyDirData', 'set delete_options.delete_emptydir_data'],
  ['again; give force', 'again; set delete_options.force'],
  ['give streams as stdout and stderr, or raise maxBuffer', 'write it to a file, and fetch that with k8s_cp'],
];

const RECREATE = 'ensure with `recreate: true` (--recreate) to delete and create it';

export function adviseInOptions(module: string, message: string): string {
  const recreate = module === 'k8s_app' ? 'set `recreate: true`' : 'remove it first with `state: absent`';
  return FOR_ALL.reduce(
    (text, [ours, theirs]) => text.replaceAll(ours, theirs),
    message.replaceAll(RECREATE, recreate),
  );
}
