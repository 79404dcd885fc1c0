import { relative } from 'node:path';
import type { Config } from '../../config.ts';
import type { KindPackage } from '../../plan.ts';
import { count, type CheckReport, type Finding } from '../report.ts';
import type { UpgradeTarget } from '../target.ts';
import { fileSystemWith } from './file-system.ts';
import { inspect, type Remark } from './inspect.ts';
import { changesTo, readOutput, type Output } from './output.ts';
import { findPrograms } from './programs.ts';

export interface CodeOptions {
  root: string;
  config: Config;
  /** Files to check, whether or not a tsconfig.json lists them. */
  modules: string[];
}

/** The package of the output, if a remark is about the name of a module. */
function importedPackage({ code }: Remark, { scope }: Output): string | undefined {
  const [, itsScope, name] = /^['"](@[^/]+)\/([^/'"]+)/.exec(code) ?? [];
  return itsScope === scope ? name : undefined;
}

function remedyFor(error: Remark, output: Output, next: KindPackage[], target: UpgradeTarget): string {
  const imported = output.packages.find(({ name }) => name === importedPackage(error, output));
  if (!imported) return `change the code to fit the types of ${target.name}; perkind spec diff lists what changes`;
  const successor = next.find(({ name }) => name === imported.name);
  return successor
    ? `import ${output.scope}/${successor.name}/${successor.versions[0].version}`
    : target.adviceFor(imported.versions[0]);
}

const isNewIn =
  (before: Map<string, Remark>) =>
  ([key]: [string, Remark]) =>
    !before.has(key);

/** Type-checks the project twice, in memory: against its packages, and against those of the target. */
export function checkCode(
  path: string,
  { root, config, modules }: CodeOptions,
  target: UpgradeTarget,
  report: CheckReport,
): void {
  const output = readOutput(path);
  const next = changesTo(output, target, config);
  const files = new Set<string>();
  // A file may be in several programs, and a line may have one fault several times.
  const findings = new Map<string, Finding>();
  const note = (breaking: boolean, { place, text: message }: Remark, remedy: string) =>
    findings.set(`${place} ${message}`, { source: 'code', breaking, place, message, remedy });

  for (const program of findPrograms(root, path, modules)) {
    const before = inspect(program, fileSystemWith(output, new Map()), path);
    const after = inspect(program, fileSystemWith(output, next.files), path);
    for (const file of before.files) files.add(file);
    // What comes from a missing package has no type, so nothing could be found in its uses.
    for (const error of before.errors.values())
      if (importedPackage(error, output))
        report.unchecked.push({
          what: `the code at ${error.place}`,
          reason: `it cannot import ${error.code} now; run perkind generate`,
        });
    for (const [, error] of [...after.errors].filter(isNewIn(before.errors)))
      note(true, error, remedyFor(error, output, next.packages, target));
    for (const [, use] of [...after.deprecated].filter(isNewIn(before.deprecated)))
      note(false, use, 'see its description for what replaces it');
  }
  findings.forEach((finding) => report.add(finding));
  report.checked.push(`${count(files.size, 'source file')} against ${relative('.', path) || '.'}`);
}
