import type { SpecChange } from './compare.ts';

export type ReportFormat = 'text' | 'markdown' | 'json';

const VERBS: Partial<Record<SpecChange['change'], string>> = { required: 'newly required' };

function describeSpecChange(
  { version, subject, change, path, detail }: SpecChange,
  quote: (text: string) => string,
): string {
  const what =
    subject === 'version'
      ? `version ${version}`
      : path
        ? `${subject} ${quote(path)}`
        : subject === 'field'
          ? 'object'
          : subject;
  const where = version && subject !== 'version' ? `${version}: ` : '';
  return `${where}${what} ${VERBS[change] ?? change}${detail ? ` (${quote(detail)})` : ''}`;
}

/** Inline code that no backtick or line break in a spec can end. */
const asCode = (text: string) => `\`${text.replaceAll(/[`\r\n]/g, "'")}\``;

export function renderChanges(changes: SpecChange[], format: ReportFormat): string {
  const breaking = changes.filter((change) => change.breaking).length;
  if (format === 'json') return `${JSON.stringify({ breaking: breaking > 0, changes }, null, 2)}\n`;
  if (!changes.length) return 'No changes to kinds, versions or fields.\n';

  const sections = [...Map.groupBy(changes, (change) => change.kind)].map(([kind, own]) => {
    const name = own[0]?.package ?? '';
    const lines = own
      .toSorted((a, b) => Number(b.breaking) - Number(a.breaking))
      .map((change) =>
        format === 'markdown'
          ? `- ${change.breaking ? '**Breaking:** ' : ''}${describeSpecChange(change, asCode)}`
          : `  ${change.breaking ? 'BREAKING' : '        '}  ${describeSpecChange(change, String)}`,
      );
    return [format === 'markdown' ? `## ${kind} (${asCode(name)})\n` : `${kind} (${name})`, ...lines].join('\n');
  });
  const total = `${changes.length} ${changes.length === 1 ? 'change' : 'changes'}, ${breaking} breaking.`;
  return `${[...sections, total].join('\n\n')}\n`;
}
