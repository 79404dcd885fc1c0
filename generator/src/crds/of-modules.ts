import { existsSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Kind } from '@perkind/core';
import { isModule } from '../modules/is-module.ts';
import { readModuleCrds } from '../modules/read-crds.ts';
import type { StandIns } from '../modules/stand-ins.ts';
import { planPackages } from '../plan.ts';
import { readCrds, type CrdSource } from '../sources/crd-files.ts';
import { withCrds, type Sources } from '../sources/load.ts';

interface Settings {
  scope: string;
  out?: string | undefined;
  include?: string[] | undefined;
}

const namesModule = (source: CrdSource): source is string => typeof source === 'string' && isModule(source);

/** The run itself warns of these sources, when it reads them. */
const ignoreWarning = () => undefined;

async function planStandIns(specs: Sources, others: CrdSource[], { scope, out, include }: Settings): Promise<StandIns> {
  const sources = withCrds(specs, await readCrds(others, ignoreWarning), ignoreWarning);
  const kinds = new Map<string, Kind>();
  const add = (specifier: string, kind: Kind) =>
    kinds.set(specifier, kind).set(`${specifier}/snake`, { ...kind, casing: 'snake' });
  for (const { name, versions } of planPackages(sources, { include, mayMiss: true }).packages) {
    add(`${scope}/${name}`, versions[0]);
    for (const kind of versions) add(`${scope}/${name}/${kind.version}`, kind);
  }
  const output = out && existsSync(out) ? `${pathToFileURL(realpathSync(out)).href}/` : undefined;
  return { scope, output, kinds };
}

/**
 * The same sources, with its CRDs in the place of each module. A module sees the packages as this run will write them, so
 * that the output does not depend on an earlier one, nor need one.
 */
export async function withModulesRun(crd: CrdSource[], specs: Sources, settings: Settings): Promise<CrdSource[]> {
  if (!crd.some(namesModule)) return crd;
  // Standard input can be read only once.
  const others = crd.filter((source) => source !== '-' && !namesModule(source));
  const standIns = await planStandIns(specs, others, settings);
  const sources: CrdSource[] = [];
  for (const source of crd) sources.push(...(namesModule(source) ? await readModuleCrds(source, standIns) : [source]));
  return sources;
}
