// The result of `spec check`, for people.
import type { UpgradeCheck } from '@perkind/generator';
import { codeSpan, fitComment } from './markdown.ts';
import type { Span } from './terminal.ts';

const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

function summary({ target, findings, unchecked }: UpgradeCheck, quote: (text: string) => string): string {
  const breaks = findings.filter(({ breaking }) => breaking).length;
  const warnings = findings.length - breaks ? ` ${count(findings.length - breaks, 'warning')}.` : '';
  const gaps = `${count(unchecked.length, 'part')} could not be checked`;
  if (breaks)
    return `${count(breaks, 'break')} with ${quote(target)}${unchecked.length ? `, and ${gaps}` : ''}.${warnings}`;
  return `${unchecked.length ? `No verdict on ${quote(target)}: ${gaps}` : `Nothing that was checked breaks with ${quote(target)}`}.${warnings}`;
}

const breaksFirst = ({ findings }: UpgradeCheck) =>
  findings.toSorted((a, b) => Number(b.breaking) - Number(a.breaking));

export function upgradeText(check: UpgradeCheck): Span[] {
  const entry = (label: Exclude<Span, string>, first: string, second: string): Span[] => [
    { ...label, text: label.text.padEnd(13) },
    `${first}\n${second}`.replaceAll('\n', `\n${' '.repeat(13)}`),
    '\n',
  ];
  return [
    ...breaksFirst(check).flatMap(({ breaking, place, message, remedy }) =>
      entry(
        breaking ? { text: 'BREAKS', colour: 'red' } : { text: 'warning', colour: 'yellow' },
        `${place}: ${message}`,
        `Remedy: ${remedy}`,
      ),
    ),
    ...check.unchecked.flatMap(({ what, reason }) => entry({ text: 'NOT CHECKED', colour: 'red' }, what, reason)),
    check.findings.length + check.unchecked.length ? '\n' : '',
    `Checked: ${check.checked.join(', ') || 'nothing'}.\n${summary(check, String)}\n`,
  ];
}

export const upgradeMarkdown = (check: UpgradeCheck): string =>
  fitComment([
    `### ${summary(check, codeSpan)}\n\nChecked: ${check.checked.map(codeSpan).join(', ') || 'nothing'}.\n\n`,
    ...check.unchecked.map(({ what, reason }) => `- **Not checked:** ${codeSpan(what)}: ${codeSpan(reason)}\n`),
    ...breaksFirst(check).map(
      ({ breaking, place, message, remedy }) =>
        `- **${breaking ? 'Breaks' : 'Warning'}:** ${codeSpan(place)}: ${codeSpan(message)}\n  - Remedy: ${codeSpan(remedy)}\n`,
    ),
  ]);
